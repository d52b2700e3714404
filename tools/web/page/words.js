/** @import {Result, Side, Verdict} from "./types.js" */

export const sides = /** @type {const} */ (["white", "black"]);
export const results = /** @type {const} */ (["white", "draw", "black"]);

/** @param {Side} side */
export const otherSide = (side) => (side === "white" ? "black" : "white");

/**
 * "1 visit", "20,000 visits".
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun, plural = `${noun}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;

/** @param {string} word */
export const capital = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/**
 * Only a certainty is 100%.
 * @param {number} chance
 */
export const percent = (chance) => `${Math.min(Math.round(100 * chance), chance < 1 ? 99 : 100)}%`;

/** @param {Result} result */
export const resultText = (result) => (result === "draw" ? "Draw" : `${capital(result)} wins`);

/** @param {Side | "both"} owner */
export const fortText = (owner) =>
  owner === "both" ? "neither fort can be broken" : `${capital(owner)}'s fort cannot be broken`;

/**
 * The server counts plies. The page counts the winner's moves, as a puzzle does.
 * @param {number} plies
 */
export const movesIn = (plies) => Math.ceil(plies / 2);

/** @param {Verdict} verdict */
export function verdictText({ proven, white, draw, black }) {
  if (!proven) return `White ${percent(white)}, draw ${percent(draw)}, Black ${percent(black)}`;
  if (proven.winner === "draw") return "A proven draw";
  if (proven.plies === 0) return `${capital(proven.winner)} has won`;
  const bound = proven.exact ? "" : "at most ";
  return `${resultText(proven.winner)} in ${bound}${counted(movesIn(proven.plies), "move")}`;
}

/** @param {Verdict} verdict */
export const likeliest = (verdict) => results.reduce((a, b) => (verdict[b] > verdict[a] ? b : a));

/**
 * "White 61%", "Black in 3", or "Black in ≤12" for a win that may be quicker.
 * @param {Verdict} verdict
 */
export function badgeText(verdict) {
  const { proven } = verdict;
  const result = likeliest(verdict);
  if (!proven || proven.winner === "draw") return `${capital(result)} ${percent(verdict[result])}`;
  return `${capital(result)} in ${proven.exact ? "" : "≤"}${movesIn(proven.plies)}`;
}

/**
 * From 0 for a loss to 1 for a win.
 * @param {Verdict} verdict
 * @param {Side} side
 */
export const score = (verdict, side) => verdict[side] + verdict.draw / 2;

/**
 * "7." for the side that began the game, and "7…" for the other.
 * @param {number} ply Counted from 1.
 */
export const turnNumber = (ply) => `${Math.ceil(ply / 2)}${ply % 2 ? "." : "…"}`;

export const faultMarks = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/**
 * The server counts plies, as in "move 2 (d1-d9)". The page counts turns, as its list does.
 * @param {string} message
 */
export const inTurns = (message) =>
  message.replace(
    /\bmove (\d+) \(([^)]*)\)/g,
    (_, ply, move) => `${turnNumber(Number(ply))} ${move}`,
  );

/** @param {unknown} error */
export const errorText = (error) =>
  capital(inTurns(error instanceof Error ? error.message : `${error}`));
