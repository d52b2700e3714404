/** @import {Exercise} from "./exercise.js" */
/** @import {TreeNode} from "./tree.js" */
/** @import {Analysis, Position, Setup} from "./types.js" */
import { ask } from "./api.js";
import { Game, recordOf } from "./game.js";
import { notify } from "./notice.js";
import { patiently } from "./patience.js";

/**
 * @param {object} query
 * @param {() => boolean} isWanted
 * @returns {Promise<Position | null>}
 */
const askPosition = (query, isWanted) => patiently(() => ask("position", query), isWanted);

/**
 * "tree" is for the moves and comments, and "game" for the rest of a game, or another in its place.
 * @typedef {"game" | "tree" | "review" | "position" | "options" | "engine"} Topic
 */

/** The one store: the game, the place in it, and the user's choices. The page's parts listen to it. */
export class Session {
  /** @type {Position | null} */
  position = null;
  /** @type {Analysis | null} Of the position on the board. */
  analysis = null;
  /** @type {Exercise | null} */
  exercise = null;
  /** @type {"moves" | "openings" | "book"} */
  tab = "moves";
  #events = new EventTarget();
  #openings = 0;

  /** @param {Setup} setup */
  constructor(setup) {
    this.setup = setup;
    this.game = new Game(recordOf(setup.rules));
    /** The position that is drawn. */
    this.node = this.game.root;
    /** Where the user has asked to go, which is ahead of `node` while the server answers. */
    this.target = this.game.root;
    this.options = {
      model: setup.models[0],
      analysing: true,
      flipped: false,
      routes: true,
      level: setup.level,
    };
  }

  /**
   * @param {Topic[]} topics
   * @param {() => void} listener
   */
  on(topics, listener) {
    for (const topic of topics) this.#events.addEventListener(topic, listener);
  }

  /** @param {Topic[]} topics */
  announce(...topics) {
    for (const topic of topics) this.#events.dispatchEvent(new Event(topic));
  }

  /** @param {Partial<Session["options"]>} changes */
  choose(changes) {
    Object.assign(this.options, changes);
    this.announce("options");
  }

  /**
   * Names a position to the server.
   * @param {string[]} moves
   * @param {{rules: string, start: string | null}} game
   */
  query(moves = this.node.moves(), { rules, start } = this.game) {
    return { rules, start, moves: moves.join(" "), model: this.options.model };
  }

  /** @param {TreeNode | null | undefined} node Where there is none, nothing happens. */
  async go(node) {
    if (!node) return;
    this.target = node;
    const position = await askPosition(this.query(node.moves()), () => this.target === node);
    if (!position) return;
    if (this.node !== node) this.analysis = null;
    this.node = node;
    this.position = position;
    this.announce("position");
  }

  /** @param {string[]} moves Legal ones, to play from `from`. */
  play(moves, from = this.node) {
    const node = from.reach(moves);
    if (this.game.isLive()) this.game.promote(node);
    const going = this.go(node);
    this.announce("tree");
    return going;
  }

  /**
   * Where the user is, or was before an exercise.
   * @returns {{game: Game, path: string[]}}
   */
  place() {
    return this.exercise?.before ?? { game: this.game, path: this.target.moves() };
  }

  /** Whether the user may move in the position on the board. */
  mayMove() {
    const { game, position, exercise, node, target } = this;
    if (exercise) return exercise.mayMove() && node === target;
    return !game.isLive() || (position?.mover !== game.opponent?.engine && node === target);
  }

  /** @param {string[]} moves The user's own, which are legal. */
  async move(moves) {
    if (!this.mayMove() || moves.length === 0) return;
    if (this.exercise) return this.exercise.attempt(moves[0]);
    if (!this.game.isLive()) return this.play(moves);
    // Where the game has this move already, it has the engine's answer too.
    const reply = this.node.child(moves[0])?.next();
    return this.play([moves[0], ...(reply ? [reply.move] : [])]);
  }

  /** @param {number} ply Of the main line. */
  goToPly(ply) {
    const { root } = this.game;
    return this.go(root.find(root.end().moves().slice(0, ply)));
  }

  /**
   * Puts another game on the board. The one before stays in the library. If the server refuses it,
   * nothing changes.
   * @param {Game} game
   * @param {string[]} path The moves to the position to show; the main line, if it lacks them.
   * @param {Exercise | null} exercise
   */
  async open(game, path = game.root.end().moves(), exercise = null) {
    const node = game.root.find(path) ?? game.root.end();
    const opening = ++this.#openings;
    const isWanted = () => opening === this.#openings;
    const position = await askPosition(this.query(node.moves(), game), isWanted);
    if (!position) return;
    const left = this.game;
    Object.assign(this, { game, node, target: node, position, analysis: null, exercise });
    this.announce("game", "tree", "review", "position", "options");
    if (left === game || left.isBlank()) return;
    if (left.isLive()) notify("Your game against the engine is in Games, where you can go on.");
    if (left.draft) notify("Your diagram is in Games.");
  }
}
