/** @import {Session} from "./session.js" */
/** @import {TreeNode} from "./tree.js" */
/** @import {Analysis, Review} from "./types.js" */
import { follow } from "./api.js";

const firstVisits = 20_000;
const hintVisits = 800;

/** Keeps the one search running that suits what the user is doing, and holds its reports. */
export class Engine {
  /** @type {Analysis | null} Of the position on the board. */
  analysis = null;
  /** @type {string | null} */
  warning = null;
  /** @type {"analyze" | "review" | "move" | null} */
  running = null;
  #abort = new AbortController();
  /** The search that was last begun, so that it is not begun again. */
  #begun = "";
  /** @type {{node: TreeNode, visits: number} | null} More search than usual, for one position. */
  #asked = null;
  /** @type {TreeNode | null} */
  #awaitingReply = null;
  /** @type {TreeNode | null} */
  #analysed = null;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    session.on(["position", "options", "review"], () => this.#update());
    document.addEventListener("visibilitychange", () => this.#update());
    // A search from another window cancels this one's.
    addEventListener("focus", () => {
      if (this.running || !(this.isOpponentsTurn() || this.analysis?.stopped === "cancelled"))
        return;
      this.#begun = "";
      this.#update();
    });
  }

  /**
   * Plays the user's moves. An opponent answers them, even where the tree already has a reply.
   * @param {string[]} moves
   */
  play(moves) {
    const { session } = this;
    const going = session.play(moves);
    this.#awaitingReply = session.target;
    this.#keepMain();
    return going;
  }

  /** Searches this position for a hint, or for longer than so far. */
  deepen() {
    const visits = this.session.opponent ? hintVisits : 5 * firstVisits;
    const node = this.session.node;
    this.#asked = { node, visits: Math.max(visits, 5 * (this.analysis?.visits ?? 0)) };
    this.#begun = "";
    this.#update();
  }

  /** Reviews the main line. */
  async review() {
    const { session } = this;
    const line = session.root.end().moves();
    const { review_visits, max_visits } = session.setup;
    const query = { ...session.query(line), visits: Math.min(review_visits, max_visits) };
    const summary = { white: {}, black: {} };
    const report = { plies: line.length, complete: false, summary, turning_point: null, moves: [] };
    /** @type {{line: string[], report: Review}} */
    const review = { line, report };
    this.analysis = null;
    session.review = review;
    session.opponent = null;
    this.#begun = "";
    const searching = this.#search("review", query, (/** @type {Review} */ latest) => {
      if (session.review !== review) return this.stop();
      review.report = latest;
      session.announce("review");
    });
    session.announce("review", "options");
    await searching.finally(() => session.announce("review"));
  }

  stop() {
    this.#abort.abort();
    this.running = null;
  }

  /** Whether the opponent is to play in the position on the board. */
  isOpponentsTurn() {
    const { opponent, position, node } = this.session;
    if (!opponent || position?.result || position?.mover !== opponent.engine) return false;
    return node.children.length === 0 || node === this.#awaitingReply;
  }

  /** A game that is being played is the main line, also after a move is taken back. */
  #keepMain() {
    const { session } = this;
    if (session.opponent) session.edit(() => session.target.promote());
  }

  #visits() {
    const { node, opponent, options, setup } = this.session;
    if (this.#asked?.node === node) return Math.min(this.#asked.visits, setup.max_visits);
    return options.analysing && !opponent ? Math.min(firstVisits, setup.max_visits) : 0;
  }

  #update() {
    const { session } = this;
    const { node, opponent, draft, position, options } = session;
    if (this.running === "review" && session.review && !opponent && !draft) return;
    if (this.#analysed !== node || !(options.analysing || opponent)) this.#asked = null;
    if (this.#awaitingReply !== session.target) this.#awaitingReply = null;
    const moving = this.isOpponentsTurn() && !draft;
    const visits = draft || position?.result || document.hidden ? 0 : this.#visits();
    const query = { ...session.query(), ...(moving ? { level: opponent?.level } : { visits }) };
    if (this.#begun === JSON.stringify(query) && this.#analysed === node) return;
    this.#begun = JSON.stringify(query);
    if (this.#analysed !== node || visits === 0) this.analysis = null;
    this.#analysed = node;

    if (moving) {
      this.#search("move", query, (/** @type {{move: string}} */ { move }) => {
        if (session.target !== node) return;
        session.play([move], node);
        this.#keepMain();
      });
    } else if (visits > 0) {
      this.#search("analyze", query, (/** @type {Analysis} */ analysis) => {
        this.analysis = analysis;
      });
    } else {
      this.stop();
      session.announce("engine");
    }
  }

  /**
   * @template T
   * @param {"analyze" | "review" | "move"} route
   * @param {object} query
   * @param {(report: T) => void} take
   */
  async #search(route, query, take) {
    this.stop();
    this.#abort = new AbortController();
    const { signal } = this.#abort;
    this.running = route;
    this.session.announce("engine");
    try {
      for await (const report of follow(route, query, signal)) {
        this.warning = report.warning;
        take(report);
        this.session.announce("engine");
      }
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      if (!signal.aborted) this.running = null;
      this.session.announce("engine");
    }
  }
}
