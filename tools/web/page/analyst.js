/** @import {Job} from "./engine.js" */
/** @import {Session} from "./session.js" */
/** @import {TreeNode} from "./tree.js" */
/** @import {Analysis} from "./types.js" */

/** The lines that are shown, and share the visits. */
export const lineCount = 3;
export const firstVisits = 20_000;
const hintVisits = 800;

/** Has the position on the board analysed, as far as the user wants. */
export class Analyst {
  /** @type {{node: TreeNode, visits: number} | null} More search than usual, for one position. */
  #asked = null;
  /** The search that has ended, for the analysis that the session holds. */
  #finished = "";

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    let { model } = session.options;
    session.on(["position", "options", "game"], () => {
      const { node, options, game } = session;
      if (this.#asked?.node !== node || !(options.analysing || game.opponent)) this.#asked = null;
      if (this.#visits() === 0 || model !== options.model) session.analysis = null;
      model = options.model;
    });
  }

  /** Searches this position for a hint, or for longer than so far. */
  deepen() {
    const { node, game, analysis } = this.session;
    const visits = game.opponent ? hintVisits : 5 * Math.max(firstVisits, analysis?.visits ?? 0);
    this.#asked = { node, visits };
    this.session.announce("options");
  }

  /** @returns {Job | null} */
  job() {
    const { session } = this;
    const { node, game } = session;
    const visits = Math.min(this.#visits(), session.setup.max_visits);
    const query = { ...session.query(), visits, lines: game.opponent ? 1 : lineCount };
    const key = JSON.stringify(query);
    if (visits === 0 || document.hidden || (session.analysis && this.#finished === key))
      return null;
    /** @param {Analysis} analysis */
    const take = (analysis) => {
      if (session.node !== node) return;
      session.analysis = analysis;
      this.#finished = analysis.stopped && analysis.stopped !== "cancelled" ? key : "";
    };
    return { route: "analyze", query, subject: node, activity: "", take };
  }

  #visits() {
    const { node, game, options, position, exercise } = this.session;
    if (game.draft || exercise || position?.result) return 0;
    if (this.#asked?.node === node) return this.#asked.visits;
    return options.analysing && !game.opponent ? firstVisits : 0;
  }
}
