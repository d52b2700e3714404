/** @import {Session} from "./session.js" */
import { follow } from "./api.js";
import { isAway, retryMs } from "./patience.js";
import { errorText } from "./words.js";

/**
 * A search that some part of the page wants, for as long as it lacks the answer.
 * @typedef {object} Job
 * @property {string} route
 * @property {object} query
 * @property {unknown} subject What the reports are for. Another subject is another job.
 * @property {string} [key] Tells it from others, if the query changes as it goes on.
 * @property {string} activity
 * @property {(report: any) => unknown} take
 * @property {(fault: string) => unknown} [fail] Told if the server refuses it.
 */

/** @param {Job} job */
const keyOf = ({ route, key, query }) => route + (key ?? JSON.stringify(query));

/** Keeps the one search running that is wanted most. One that was pushed aside begins again. */
export class Engine {
  /** @type {Job | null} */
  job = null;
  /** @type {{text: string, failed: boolean} | null} Why that job stands still. */
  halt = null;
  /** @type {(() => Job | null)[]} */
  #sources = [];
  #abort = new AbortController();

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    // The update waits, so that it sees all of a change that is announced in parts.
    session.on(["game", "tree", "review", "position", "options"], () =>
      queueMicrotask(() => this.update()),
    );
    document.addEventListener("visibilitychange", () => this.update());
    // A search from another window cancels this one's.
    addEventListener("focus", () => this.halt?.failed === false && this.retry());
  }

  /** @param {(() => Job | null)[]} sources The most urgent first. */
  serve(...sources) {
    this.#sources = sources;
  }

  retry() {
    this.job = null;
    this.update();
  }

  update() {
    const wanted = this.#wanted();
    if (this.#isCurrent(wanted)) return;
    this.#abort.abort();
    this.#abort = new AbortController();
    this.job = wanted;
    this.halt = null;
    this.session.announce("engine");
    if (wanted) this.#run(wanted, this.#abort.signal);
  }

  #wanted() {
    for (const source of this.session.position ? this.#sources : []) {
      const job = source();
      if (job) return job;
    }
    return null;
  }

  /** @param {Job | null} job */
  #isCurrent(job) {
    if (!job || !this.job) return job === this.job;
    return job.subject === this.job.subject && keyOf(job) === keyOf(this.job);
  }

  /**
   * @param {Job} job
   * @param {AbortSignal} signal
   */
  async #run(job, signal) {
    let halt = { text: "Another window has the engine.", failed: false };
    try {
      for await (const report of follow(job.route, job.query, signal)) {
        await job.take(report);
        this.session.announce("engine");
        this.update();
      }
    } catch (error) {
      halt = { text: errorText(error), failed: true };
      if (isAway(error)) setTimeout(() => this.halt === halt && this.retry(), retryMs);
      else if (!signal.aborted) job.fail?.(halt.text);
    }
    if (signal.aborted) return;
    this.halt = halt;
    this.session.announce("engine");
    this.update();
  }
}
