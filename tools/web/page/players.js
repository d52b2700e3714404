/** @import {Listed, Showing, Side} from "./types.js" */
import { html, link } from "./dom.js";
import { playerTags } from "./game.js";
import { nameKey } from "./library_search.js";
import { percent, sides, turnNumber } from "./words.js";

const worstMoves = 3;

/** @typedef {Showing & {id: string, side: Side}} Outing One player's part in one game. */

/** @param {Outing[]} outings */
function accuracyOf(outings) {
  const moves = outings.reduce((sum, one) => sum + one.moves, 0);
  return outings.reduce((sum, one) => sum + one.accuracy * one.moves, 0) / moves;
}

/** @param {Outing[]} outings */
function accuracyCell(outings) {
  const accuracy = accuracyOf(outings);
  return html("td", {}, Number.isNaN(accuracy) ? "–" : `${percent(accuracy)} (${outings.length})`);
}

/**
 * A row for each player of the games that have been reviewed, the most accurate first.
 * @param {Listed[]} entries
 * @param {(id: string, ply: number) => unknown} open
 */
export function playerRows(entries, open) {
  const reviewed = entries.filter(({ showing, played }) => showing && played);
  /** @type {Map<string, {name: string, outings: Outing[]}>} */
  const players = new Map();
  for (const { id, tags, showing } of new Map(reviewed.map((one) => [one.origin, one])).values()) {
    for (const side of sides) {
      const name = new Map(tags).get(playerTags[side])?.trim() || "(not named)";
      const key = nameKey(name);
      const player = players.get(key) ?? { name, outings: [] };
      players.set(key, player);
      if (showing?.[side].moves) player.outings.push({ ...showing[side], id, side });
    }
  }
  return [...players.values()]
    .filter(({ outings }) => outings.length > 0)
    .sort((a, b) => accuracyOf(b.outings) - accuracyOf(a.outings))
    .map(({ name, outings }) => {
      const worst = outings
        .flatMap(({ id, worst }) => worst.map((move) => ({ ...move, id })))
        .sort((a, b) => b.loss - a.loss)
        .slice(0, worstMoves)
        .map(({ id, ply, move }) => link(`${turnNumber(ply)} ${move}`, () => open(id, ply)));
      const bySide = sides.map((side) => outings.filter((one) => one.side === side));
      const cells = [outings, ...bySide].map(accuracyCell);
      return html("tr", {}, html("th", { scope: "row" }, name), ...cells, html("td", {}, ...worst));
    });
}
