// Ways of asking a server that may be slow, or away for a while.

import { notify } from "./notice.js";
import { errorText } from "./words.js";

export const retryMs = 1500;

/** @param {unknown} error */
export const isAway = (error) => error instanceof Error && error.name === "Away";

/**
 * Tries until the server answers. A refusal is thrown.
 * @template T
 * @param {() => Promise<T>} attempt
 * @param {() => boolean} isWanted
 * @returns {Promise<T | null>} Null once it is no longer wanted.
 */
export async function patiently(attempt, isWanted) {
  for (let tries = 0; isWanted(); tries++) {
    try {
      const answer = await attempt();
      return isWanted() ? answer : null;
    } catch (error) {
      if (!isAway(error)) throw error;
      if (tries === 0) notify(`${errorText(error)} The page will go on when it is back.`);
      await new Promise((resolve) => setTimeout(resolve, retryMs));
    }
  }
  return null;
}

/**
 * Sends one thing at a time, and of those that come meanwhile, only the last.
 * @template T
 * @param {(value: T) => Promise<unknown>} send It must not fail.
 */
export function latestOnly(send) {
  /** @type {T[]} */
  let waiting = [];
  let sending = Promise.resolve();
  return (/** @type {T} */ value) => {
    waiting = [value];
    sending = sending.then(async () => {
      for (const last of waiting.splice(0)) await send(last);
    });
  };
}
