// The names of squares and the text of a board: notation, but no rules.

/** @import {Piece, Pieces} from "./types.js" */

export const files = [..."abcdefghi"];
export const ranks = [..."123456789"];
export const size = files.length;

/**
 * The column and row on the screen, from the top left.
 * @param {string} square
 * @param {boolean} flipped
 */
export function placeOf(square, flipped) {
  const file = files.indexOf(square[0]);
  const rank = ranks.indexOf(square[1]);
  return flipped ? { x: size - 1 - file, y: rank } : { x: file, y: size - 1 - rank };
}

/**
 * @param {number} x
 * @param {number} y
 * @param {boolean} flipped
 * @returns {string | null} Null off the board.
 */
export function squareAt(x, y, flipped) {
  if (Math.min(x, y) < 0 || Math.max(x, y) >= size) return null;
  return flipped ? files[size - 1 - x] + ranks[y] : files[x] + ranks[size - 1 - y];
}

/** @type {Record<Piece, string>} */
const symbols = { black: "t", white: "T", king: "K" };

/** @param {Pieces} pieces */
export function boardText(pieces) {
  const rows = ranks.map((rank) => files.map((file) => symbols[pieces[file + rank]] ?? "."));
  return `/${rows.map((row) => row.join("")).join("/")}/`.replace(/\.+/g, (gap) => `${gap.length}`);
}
