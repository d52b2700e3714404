/** @import {Job} from "./engine.js" */
/** @import {Library} from "./library.js" */
/** @import {Session} from "./session.js" */
/** @import {OpeningMove, Openings} from "./types.js" */
import { byId, html, link, onClick, setText } from "./dom.js";
import { mainLines } from "./library.js";
import { counted, percent, results, score, verdictText } from "./words.js";

/** What was played in the position on the board, in the library's games and the server's. */
export class OpeningsPanel {
  /** @type {object[] | null} Null while the panel is shut. */
  #games = null;
  /** What the table is complete for. */
  #answered = "";

  /**
   * @param {Session} session
   * @param {Library} library
   */
  constructor(session, library) {
    this.session = session;
    /** @param {boolean} open */
    const show = async (open) => {
      document.body.classList.toggle("exploring", open);
      byId("tab-moves").ariaPressed = `${!open}`;
      byId("tab-openings").ariaPressed = `${open}`;
      // The game on the board is left out, or each move that is tried would count as played.
      const others = open
        ? (await library.list()).entries.filter(({ id }) => id !== session.game.id)
        : null;
      this.#games = others && mainLines(others);
      this.#answered = "";
      session.announce("options");
    };
    onClick("tab-moves", () => show(false));
    onClick("tab-openings", () => show(true));
    let { game } = session;
    session.on(["game"], () => {
      const shut = session.exercise !== null || session.game.isLive();
      if (this.#games && (shut || game !== session.game)) show(!shut);
      game = session.game;
      byId("tab-openings").hidden = shut;
    });
    session.on(["position"], () => {
      this.#answered = "";
      byId("opening-rows").replaceChildren();
    });
  }

  /** @returns {Job | null} */
  job() {
    const { session } = this;
    const key = JSON.stringify(session.query());
    if (!this.#games || this.#answered === key || session.game.draft) return null;
    /** @param {Openings} openings */
    const take = (openings) => {
      if (key !== JSON.stringify(session.query())) return;
      if (openings.complete) this.#answered = key;
      const games = counted(openings.games, "other game");
      setText("openings-count", `${games} under ${session.game.rules} went on from here.`);
      byId("opening-rows").replaceChildren(...openings.moves.map((move) => this.#row(move)));
    };
    const query = { ...session.query(), games: this.#games };
    return { route: "explore", query, key, subject: this.#games, activity: "Judging…", take };
  }

  /** @param {OpeningMove} entry */
  #row(entry) {
    const { move, twins, games, white_score, verdict } = entry;
    const play = link(move, () => this.session.move([move]));
    if (twins.length > 0) play.title = `With its mirror images: ${twins.join(" ")}`;
    const parts = results.map((result) => {
      const part = html("i", { class: result });
      part.style.flexGrow = `${entry[result]}`;
      return part;
    });
    const capped = entry.ply_limit > 0 ? `, cut off by a cap ${entry.ply_limit}` : "";
    const title = `White ${entry.white}, draws ${entry.draw}, Black ${entry.black}${capped}`;
    return html(
      "tr",
      {},
      html("td", {}, play),
      html("td", {}, games.toLocaleString("en")),
      html(
        "td",
        {},
        html("span", { class: "results", role: "img", "aria-label": title, title }, ...parts),
      ),
      html("td", {}, white_score === null ? "–" : percent(white_score)),
      html(
        "td",
        { title: verdict ? verdictText(verdict) : "" },
        verdict ? percent(score(verdict, "white")) : "…",
      ),
    );
  }
}
