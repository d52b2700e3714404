/** @import {Session} from "./session.js" */
/** @import {Candidate} from "./types.js" */
import { lineCount } from "./analyst.js";
import { byId, html } from "./dom.js";
import {
  badgeText,
  counted,
  likeliest,
  movesIn,
  percent,
  turnNumber,
  verdictText,
} from "./words.js";

const linePlies = 12;

/** One of the engine's lines. Its buttons outlive each report, so that focus and clicks do too. */
class Line {
  #badge = html("span");
  #buttons = Array.from({ length: linePlies }, (_, index) =>
    html("button", { type: "button", tabindex: index === 0 ? 0 : -1 }),
  );
  /** @type {string[]} */
  #moves = [];
  element = html("li", {}, this.#badge, html("span", { class: "pv" }, ...this.#buttons));

  /**
   * @param {(moves: string[]) => void} play
   * @param {(line: string[]) => void} preview
   */
  constructor(play, preview) {
    for (const [index, button] of this.#buttons.entries()) {
      button.addEventListener("click", () => play(this.#moves.slice(0, index + 1)));
    }
    this.element.addEventListener("pointerenter", () => preview(this.#moves));
    this.element.addEventListener("pointerleave", () => preview([]));
  }

  /**
   * @param {Candidate | undefined} candidate
   * @param {number} ply Of the position that it is played from.
   */
  draw(candidate, ply) {
    this.#moves = candidate?.pv ?? [];
    for (const [index, button] of this.#buttons.entries()) {
      button.hidden = index >= this.#moves.length;
      button.textContent = this.#moves[index] ?? "";
      const numbered = index === 0 || (ply + index) % 2 === 0;
      button.dataset.number = numbered ? `${turnNumber(ply + index + 1)} ` : "";
    }
    const twins = candidate?.twins ?? [];
    this.element.title = twins.length > 0 ? `Mirrored: ${twins.join(" ")}` : "";
    this.#badge.hidden = !candidate;
    if (!candidate) return;
    const { visits, prior, plies_left } = candidate;
    this.#badge.className = `badge ${likeliest(candidate)}`;
    this.#badge.textContent = badgeText(candidate);
    const length = plies_left ? `; about ${counted(movesIn(plies_left), "move")} left` : "";
    this.#badge.title = `${verdictText(candidate)}${length}; ${counted(visits, "visit")}; prior ${percent(prior)}`;
  }
}

/**
 * The lines stand still while the pointer is on them. Those that came while it was at rest take no
 * click, since the user was aiming at something else.
 * @param {Session} session
 * @param {(line: string[]) => void} preview
 */
export function showLines(session, preview) {
  const list = byId("lines");
  const lines = Array.from(
    { length: lineCount },
    () => new Line((moves) => session.move(moves), preview),
  );
  list.append(...lines.map((line) => line.element));
  let held = false;
  let shown = false;
  const draw = () => {
    if (held) return;
    const { analysis, node } = session;
    shown = analysis !== null;
    for (const [index, line] of lines.entries()) line.draw(analysis?.moves[index], node.ply);
  };
  const release = () => {
    held = false;
    draw();
  };

  list.addEventListener("pointermove", () => {
    held = shown;
  });
  list.addEventListener("pointerleave", release);
  list.addEventListener(
    "click",
    (event) => {
      const byMouse = event.detail > 0 && event.pointerType !== "touch";
      if (event.detail > 1 || (byMouse && !held)) event.stopPropagation();
    },
    { capture: true },
  );
  session.on(["position", "options"], release);
  session.on(["engine"], draw);
}
