/** @import {Job} from "./engine.js" */
/** @import {Session} from "./session.js" */
/** @import {BookPage, Candidate, Side} from "./types.js" */
import { firstVisits } from "./analyst.js";
import { ask } from "./api.js";
import { byId, find, html, link, onClick, setText } from "./dom.js";
import { startDrill } from "./drill.js";
import { patiently } from "./patience.js";
import { badgeText, capital, counted, likeliest, otherSide, sides, verdictText } from "./words.js";

/**
 * @param {BookPage} page
 * @param {Side} mover
 */
function standingText({ analysis, open_moves }, mover) {
  if (!analysis) return "The book does not have this position.";
  if (analysis.proven) return `Proved: ${verdictText(analysis)}.`;
  const lost = analysis.moves.filter(({ proven }) => proven?.winner === otherSide(mover)).length;
  const all = counted(analysis.moves.length + open_moves, "move");
  const refuted = lost > 0 ? ` Of ${capital(mover)}’s ${all}, ${lost} lose by force.` : "";
  return `Not proved${analysis.visits > 0 ? `: ${verdictText(analysis)}` : ""}.${refuted}`;
}

/** What the book has of the position on the board, and the work of adding to it. */
export class BookPanel {
  /** @type {object | null} The position that it is growing from. */
  #growing = null;
  #asking = 0;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    onClick("book-grow", () => {
      const visits = Math.min(firstVisits, session.setup.max_visits);
      this.#growing = this.#growing ? null : { ...session.query(), visits };
      session.announce("options");
    });
    for (const side of sides) onClick(`book-drill-${side}`, () => startDrill(session, side));
    session.on(["position", "options"], () => this.#draw());
  }

  /** @returns {Job | null} */
  job() {
    const query = this.#growing;
    if (!query) return null;
    /** @param {BookPage} page */
    const take = ({ ended }) => {
      if (ended && this.#growing === query) this.#growing = null;
      return this.#draw();
    };
    return { route: "grow", query, subject: query, activity: "Adding to the book…", take };
  }

  async #draw() {
    const { tab, position } = this.session;
    if (tab !== "book" || !position) return;
    const isOver = position.result !== null;
    setText("book-grow", this.#growing ? "Stop" : "Keep analysing");
    find("book-grow", HTMLButtonElement).disabled = isOver && !this.#growing;
    const query = this.session.query();
    const asking = ++this.#asking;
    /** @type {BookPage | null} */
    const page = await patiently(
      () => ask("book", query),
      () => asking === this.#asking,
    );
    if (!page) return;
    const moves = page.analysis?.moves ?? [];
    setText("book-standing", isOver ? "The game is over." : standingText(page, position.mover));
    setText("book-file", `${counted(page.positions, "position")} of your own, in ${page.file}`);
    for (const side of sides)
      find(`book-drill-${side}`, HTMLButtonElement).disabled = moves.length === 0;
    byId("book-rows").replaceChildren(...moves.map((move) => this.#row(move)));
  }

  /** @param {Candidate} known */
  #row(known) {
    const play = link(known.move, () => this.session.move([known.move]));
    if (known.twins?.length) play.title = `With its mirror images: ${known.twins.join(" ")}`;
    const looks = { class: `badge ${likeliest(known)}`, title: verdictText(known) };
    const cells = [play, html("span", looks, badgeText(known)), known.pv.slice(1).join(" ")];
    return html("tr", {}, ...cells.map((cell) => html("td", {}, cell)));
  }
}
