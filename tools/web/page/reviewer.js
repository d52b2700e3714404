/** @import {Job} from "./engine.js" */
/** @import {Game} from "./game.js" */
/** @import {Library} from "./library.js" */
/** @import {Session} from "./session.js" */
/** @import {Listed, Review} from "./types.js" */
import { recall, remember } from "./memory.js";
import { notify } from "./notice.js";
import { patiently } from "./patience.js";

const waitingKey = "tablut-reviewing";

/**
 * The review that it replaces goes only now, when there is a whole one in its place.
 * @param {Game} game
 * @param {string[]} line
 * @param {Review} report
 */
function finish(game, line, report) {
  // The game as played keeps its own, which is the one that it is exported with.
  const played = `${game.played()?.moves()}`;
  const isCovered = (/** @type {string[]} */ other) =>
    other.every((move, i) => move === line[i]) &&
    (other.length === line.length || `${other}` !== played);
  game.reviews = [...game.reviews.filter((review) => !isCovered(review.line)), { line, report }];
}

/** Reviews the game on the board, and any number of the library's. */
export class Reviewer {
  /** @type {string[]} The ids of those in the library that are still to do. */
  waiting = [];
  /** @type {Game | null} The first of them. */
  #next = null;

  /**
   * @param {Session} session
   * @param {Library} library
   */
  constructor(session, library) {
    this.session = session;
    this.library = library;
  }

  /** It is stored with the game, so it goes on after a reload. */
  running() {
    return this.session.game.reviews.find((review) => review.running);
  }

  start() {
    const { game, exercise } = this.session;
    const line = game.root.end().moves();
    if (line.length === 0 || exercise || game.isReviewed() || this.running()) return;
    const summary = { white: { worst: [] }, black: { worst: [] } };
    const report = { plies: line.length, complete: false, summary, turning_point: null, moves: [] };
    const known = game.reviews.find((review) => `${review.line}` === `${line}`);
    if (known) known.running = true;
    else game.reviews.push({ line, report, running: true });
    this.session.announce("review");
  }

  stop() {
    const { game } = this.session;
    for (const review of game.reviews) delete review.running;
    // A whole review of the game's start says more than a few moves of its end.
    const hasWhole = game.reviews.some(({ report }) => report.complete);
    game.reviews = game.reviews.filter(
      ({ report }) => report.complete || (report.moves.length > 0 && !hasWhole),
    );
    this.session.announce("review");
  }

  /** @param {Listed[]} entries Those that have no review yet are taken up, each game once. */
  startAll(entries) {
    const games = entries.filter((entry) => !entry.fault && entry.plies > 0);
    const done = new Set(games.filter(({ showing }) => showing).map(({ origin }) => origin));
    const left = games.filter(({ origin }) => !done.has(origin));
    const ids = [...new Map(left.map(({ origin, id }) => [origin, id])).values()];
    remember(sessionStorage, waitingKey, ids);
    return this.#takeUp(ids);
  }

  /** Goes on with what this tab was reviewing before a reload. */
  async resumeAll() {
    const ids = new Set(recall(sessionStorage, waitingKey) ?? []);
    if (ids.size === 0) return;
    await this.startAll((await this.library.list()).entries.filter(({ id }) => ids.has(id)));
  }

  /** @param {string[]} ids */
  async #takeUp(ids) {
    this.waiting = ids;
    this.#next = null;
    this.session.announce("review");
    if (ids.length === 0) return remember(sessionStorage, waitingKey, []);
    const isWanted = () => this.waiting === ids;
    const game = await patiently(() => this.library.load(ids[0]), isWanted).catch(() => null);
    if (!isWanted()) return;
    if (!game) return void this.#takeUp(ids.slice(1));
    this.#next = game;
    this.session.announce("review");
  }

  /** @returns {Job | null} */
  job() {
    const { game } = this.session;
    const review = this.running();
    if (!review) return this.#libraryJob();
    return this.#jobFor(review, game, review.line, (report) => {
      if (!review.running) return;
      if (report.complete) finish(game, review.line, report);
      else if (report.moves.length >= review.report.moves.length) review.report = report;
      this.session.announce("review");
    });
  }

  #libraryJob() {
    const { session, library, waiting } = this;
    const next = this.#next;
    if (!next) return null;
    const line = (next.played() ?? next.root.end()).moves();
    const job = this.#jobFor(next, next, line, async (report) => {
      if (!report.complete) return;
      // It may have been changed since it was taken up.
      const game = session.game.id === waiting[0] ? session.game : await library.load(waiting[0]);
      if (game?.root.find(line)) {
        finish(game, line, report);
        await library.keep(game);
      }
      if (this.waiting === waiting) await this.#takeUp(waiting.slice(1));
    });
    /** @param {string} fault */
    const fail = (fault) => {
      notify(`One game could not be reviewed. ${fault}`);
      return this.#takeUp(waiting.slice(1));
    };
    return { ...job, fail };
  }

  /**
   * @param {unknown} subject
   * @param {Game} game
   * @param {string[]} line
   * @param {(report: Review) => unknown} take
   * @returns {Job}
   */
  #jobFor(subject, game, line, take) {
    const { review_visits, max_visits } = this.session.setup;
    const visits = Math.min(review_visits, max_visits);
    return {
      route: "review",
      query: { ...this.session.query(line, game), visits, inherited: game.inherited() || null },
      subject,
      activity: "Reviewing…",
      take: ({ plies, complete, summary, turning_point, moves }) =>
        take({ plies, complete, summary, turning_point, moves }),
    };
  }
}
