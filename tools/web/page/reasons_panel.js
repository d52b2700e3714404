/** @import {Session} from "./session.js" */
/** @import {Reason} from "./types.js" */
import { ask } from "./api.js";
import { byId, html, link } from "./dom.js";
import { patiently } from "./patience.js";
import { turnNumber } from "./words.js";

/** Says what the last move does, or one of the engine's while the user points at it. */
export class ReasonsPanel {
  #asked = "";
  /** @type {string[]} */
  #pointed = [];

  /**
   * @param {Session} session
   * @param {(line: string[]) => void} preview Draws a line on the board.
   */
  constructor(session, preview) {
    this.session = session;
    this.preview = preview;
    session.on(["position"], () => this.explain([]));
    session.on(["review", "game"], () => this.explain(this.#pointed));
  }

  /** @param {string[]} pointed A line from the position on the board, or none. */
  async explain(pointed) {
    this.#pointed = pointed;
    const { node, game, exercise } = this.session;
    const from = pointed.length > 0 ? node : node.parent;
    const line = pointed.length > 0 ? pointed : (game.judgements().get(node)?.pv ?? [node.move]);
    const query = from &&
      !exercise &&
      !game.opponent && { ...this.session.query(from.moves()), line };
    const key = JSON.stringify(query);
    if (key === this.#asked) return;
    this.#asked = key;
    byId("reasons").replaceChildren();
    if (!query) return;
    /** @type {Reason[] | null} */
    const reasons = await patiently(
      () => ask("reasons", query),
      () => key === this.#asked,
    );
    if (!reasons) return;
    const parts = reasons.flatMap((reason) => ["; ", ...this.#told(reason)]).slice(1);
    byId("reasons").replaceChildren(
      html("b", {}, `${turnNumber(from.ply + 1)} ${line[0]} `),
      ...(parts.length > 0 ? parts : ["makes no threat, and meets none"]),
      ".",
    );
  }

  /** @param {Reason} reason */
  #told({ kind, text, line, follows }) {
    const words = html("span", { class: kind }, text);
    if (line.length === 0) return [words];
    const shown = link(`(${line.join(" ")})`, () =>
      follows ? this.session.play(line) : this.preview(line),
    );
    for (const event of ["pointerenter", "focus"])
      shown.addEventListener(event, () => this.preview(line));
    shown.addEventListener("pointerleave", () => this.preview([]));
    return [words, " ", shown];
  }
}
