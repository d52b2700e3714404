/** @import {Arrow, Board} from "./board.js" */
/** @import {Hand} from "./board_input.js" */
/** @import {Session} from "./session.js" */
import { score } from "./words.js";

const mostArrows = 3;
/** A move that is worse than the best by more than this gets no arrow. */
const arrowMargin = 0.1;

/**
 * Shows the game on the board, and makes the user's moves from among those the server lists.
 * @implements {Hand}
 */
export class GameBoard {
  /** @type {string | null} */
  #selected = null;
  /** @type {string | null} */
  #pointed = null;
  /** @type {Arrow[]} */
  #previewed = [];

  /**
   * @param {Board} board
   * @param {Session} session
   */
  constructor(board, session) {
    this.board = board;
    this.session = session;
    session.on(["position", "options", "game"], () => {
      this.#selected = null;
      this.#previewed = [];
      if (session.game.draft || !session.position) return;
      board.setPieces(session.position.pieces, session.options.flipped);
      this.#drawMarks();
      this.#drawArrows();
    });
    session.on(["engine", "review"], () => this.#drawArrows());
  }

  /** @param {string} square */
  canLift(square) {
    return this.#destinations(square).length > 0 && this.session.mayMove();
  }

  /** @param {string} square */
  tap(square) {
    if (this.#selected && this.#destinations(this.#selected).includes(square)) {
      this.drop(this.#selected, square);
    } else {
      this.lift(square !== this.#selected && this.canLift(square) ? square : null);
    }
  }

  /** @param {string | null} square */
  lift(square) {
    this.#selected = square;
    this.#drawMarks();
  }

  /**
   * @param {string} from
   * @param {string | null} to
   */
  async drop(from, to) {
    if (from !== to) this.lift(null);
    if (to && this.#destinations(from).includes(to)) await this.session.move([`${from}-${to}`]);
  }

  /** @param {string | null} square */
  point(square) {
    if (square === this.#pointed) return;
    this.#pointed = square;
    this.#drawMarks();
  }

  /**
   * Draws these in place of the engine's moves, each thinner than the one before.
   * @param {string[]} moves
   * @param {string} kind
   */
  preview(moves, kind) {
    this.#previewed = moves.map((move, index) => ({ move, kind, weight: 0.8 / (index + 1) }));
    this.#drawArrows();
  }

  /** @param {string | null} from */
  #destinations(from) {
    return Object.keys(this.session.position?.legal ?? {})
      .filter((move) => move.startsWith(`${from}-`))
      .map((move) => move.split("-")[1]);
  }

  #drawMarks() {
    const { position, node, game } = this.session;
    if (game.draft || !position) return;
    const destinations = this.#destinations(this.#selected);
    /** @param {string | null} to */
    const victims = (to) => position.legal[`${this.#selected}-${to}`] ?? [];
    this.board.setMarks({
      ...position.squares,
      last: node.parent ? node.move.split("-") : [],
      captured: position.captured,
      selected: this.#selected ? [this.#selected] : [],
      legal: destinations,
      capturing: destinations.filter((to) => victims(to).length > 0),
      pointed: destinations.filter((to) => to === this.#pointed),
      victim: victims(this.#pointed),
      liftable: Object.keys(position.pieces).filter((square) => this.canLift(square)),
    });
  }

  #drawArrows() {
    const { position, node, game } = this.session;
    if (game.draft || !position) return;
    /** @type {Arrow[]} */
    const arrows = [];
    const moves = this.session.analysis?.moves.slice(0, game.opponent ? 1 : mostArrows) ?? [];
    for (const [index, candidate] of moves.entries()) {
      const behind = score(moves[0], position.mover) - score(candidate, position.mover);
      if (behind > arrowMargin) continue;
      const weight = index === 0 ? 1 : 0.5 * (1 - Math.max(0, behind) / arrowMargin);
      arrows.push({ move: candidate.move, kind: index === 0 ? "best" : "other", weight });
    }
    if (this.#previewed.length > 0) arrows.splice(0, arrows.length, ...this.#previewed);
    const judged = game.judgements().get(node);
    if (judged?.fault) arrows.push(arrowFor(judged.best, "better"));
    const marked = this.session.exercise?.arrow();
    if (marked) arrows.push(arrowFor(marked.move, marked.kind));
    arrows.push(...position.escapes.map((move) => ({ move, kind: "escape", weight: 0 })));
    const { options, exercise } = this.session;
    const showsRoutes =
      options.routes && !exercise && !game.isLive() && position.escapes.length === 0;
    this.board.setArrows(arrows, showsRoutes ? position.routes : []);
  }
}

/**
 * @param {string} move
 * @param {string} kind
 */
const arrowFor = (move, kind) => ({ move, kind, weight: 0.8 });
