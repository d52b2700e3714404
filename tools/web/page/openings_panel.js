/** @import {Job} from "./engine.js" */
/** @import {Session} from "./session.js" */
/** @import {OpeningMove, Openings} from "./types.js" */
import { byId, html, link, setText } from "./dom.js";
import { counted, percent, results, score, verdictText } from "./words.js";

/** What was played in the position on the board, in the library's games and the server's. */
export class OpeningsPanel {
  /** What the table is complete for. */
  #answered = "";

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    session.on(["game", "options"], () => {
      if (session.tab !== "openings") this.#answered = "";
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
    if (session.tab !== "openings" || this.#answered === key || session.game.draft) return null;
    /** @param {Openings} openings */
    const take = (openings) => {
      if (key !== JSON.stringify(session.query())) return;
      if (openings.complete) this.#answered = key;
      const games = counted(openings.games, "game");
      setText("openings-count", `${games} under ${session.game.rules} went on from here.`);
      byId("opening-rows").replaceChildren(...openings.moves.map((move) => this.#row(move)));
    };
    const query = session.query();
    return { route: "explore", query, subject: session.node, activity: "Judging…", take };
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
