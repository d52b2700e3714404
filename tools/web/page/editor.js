/** @import {Board} from "./board.js" */
/** @import {Hand} from "./board_input.js" */
/** @import {Session} from "./session.js" */
/** @import {Piece, Pieces, Position} from "./types.js" */
import { ask } from "./api.js";
import { byId, find, onClick } from "./dom.js";
import { emptyRecord, snapshotOf } from "./session.js";
import { boardText } from "./squares.js";
import { errorText } from "./words.js";

/**
 * Sets up a position, which the server checks after every change.
 * @implements {Hand}
 */
export class Editor {
  #form = find("editor", HTMLFormElement);
  #text = find("editor-text", HTMLInputElement);

  /**
   * @param {Board} board
   * @param {Session} session
   */
  constructor(board, session) {
    this.board = board;
    this.session = session;
    session.on(["options"], () => this.#draw());
    onClick("edit", () => session.position && this.#take(session.position));
    onClick("editor-clear", () => this.#change({}));
    onClick("editor-start", async () =>
      this.#take(await ask("position", { rules: session.game.rules })),
    );
    onClick("editor-cancel", () => {
      session.draft = null;
      session.announce("options");
    });
    byId("editor-mover").addEventListener("change", () =>
      this.#change(board.pieces, this.#field("mover").value),
    );
    this.#text.addEventListener("input", async () => {
      const position = await this.#check();
      if (position) this.#take(position, this.#text.value);
    });
    this.#form.addEventListener("submit", async (event) => {
      event.preventDefault();
      const position = await this.#check();
      if (!position) return;
      const record = emptyRecord(session.game.rules, position.position);
      await session.replace(snapshotOf(record), "Set up the position.");
    });
  }

  /** @param {string} square */
  canLift(square) {
    return square in this.board.pieces;
  }

  /** @param {string} square */
  tap(square) {
    const tool = /** @type {Piece | "erase"} */ (this.#field("tool").value);
    const { [square]: there, ...pieces } = this.board.pieces;
    if (tool === "erase" || tool === there) return this.#change(pieces);
    const kept = Object.entries(pieces).filter(([, piece]) => tool !== "king" || piece !== tool);
    this.#change({ ...Object.fromEntries(kept), [square]: tool });
  }

  lift() {}
  point() {}

  /**
   * @param {string} from
   * @param {string | null} to
   */
  async drop(from, to) {
    const { [from]: piece, ...pieces } = this.board.pieces;
    this.#change(to ? { ...pieces, [to]: piece } : pieces);
  }

  /** @param {string} name */
  #field(name) {
    return /** @type {RadioNodeList} */ (this.#form.elements.namedItem(name));
  }

  /** @param {Position} position */
  #take({ pieces, mover, position }, text = position) {
    this.#change(pieces, mover, text);
  }

  /**
   * @param {Pieces} pieces
   * @param {string} mover
   */
  #change(pieces, mover = this.#field("mover").value, text = `${boardText(pieces)} ${mover[0]}`) {
    this.session.draft = { pieces, mover, text };
    this.session.announce("options");
  }

  #draw() {
    const { draft, position, options } = this.session;
    document.body.classList.toggle("editing", draft !== null);
    if (!draft) return;
    this.#field("mover").value = draft.mover;
    if (this.#text.value !== draft.text) this.#text.value = draft.text;
    this.board.setPieces(draft.pieces, options.flipped);
    this.board.setMarks({ ...position?.squares, liftable: Object.keys(draft.pieces) });
    this.board.setArrows([]);
    this.#check();
  }

  /** Shows what is wrong with the text, or gives its position unless it has changed again. */
  async #check() {
    const start = this.#text.value;
    /** @type {Position | null} */
    let position = null;
    let fault = "";
    try {
      position = await ask("position", { rules: this.session.game.rules, start });
    } catch (error) {
      fault = errorText(error);
    }
    if (start !== this.#text.value) return null;
    byId("editor-error").textContent = fault;
    find("editor-done", HTMLButtonElement).disabled = !position;
    return position;
  }
}
