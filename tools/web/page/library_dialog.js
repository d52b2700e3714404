/** @import {Library} from "./library.js" */
/** @import {Reviewer} from "./reviewer.js" */
/** @import {Session} from "./session.js" */
/** @import {Listed} from "./types.js" */
import { byId, find, html, link, onClick, setText } from "./dom.js";
import { Game, recordOf } from "./game.js";
import { detailsOf, matching, playersIn, sorted, titleOf } from "./library_search.js";
import { playerRows } from "./players.js";
import { counted } from "./words.js";

/** More would make the dialog slow. The search finds the rest. */
const mostRows = 50;

/**
 * The list of games, and how accurately each of their players played.
 * @param {Session} session
 * @param {Library} library
 * @param {Reviewer} reviewer
 */
export function offerLibrary(session, library, reviewer) {
  const dialog = find("library-dialog", HTMLDialogElement);
  const search = find("library-search", HTMLInputElement);
  const player = find("library-player", HTMLSelectElement);
  const order = find("library-order", HTMLSelectElement);
  /** @type {Listed[]} */
  let entries = [];
  /** @type {Listed[]} Those that match the search. */
  let found = [];
  /** @type {Set<string>} Only of those that are found. */
  let selected = new Set();
  let rowCount = mostRows;

  /**
   * @param {string} id
   * @param {number} [ply] Of the game as played.
   */
  const open = async (id, ply) => {
    dialog.close();
    const game = id === session.game.id ? session.game : await library.load(id);
    if (!game) return;
    await session.open(game, ply ? game.played()?.moves().slice(0, ply) : undefined);
  };

  const drawButtons = () => {
    const left = reviewer.waiting.length;
    setText("library-review", left > 0 ? `Stop (${left} left)` : "Review all");
    setText("library-select", selected.size > 0 ? "Select none" : "Select all");
    setText(
      "library-delete",
      selected.size > 0 ? `Delete ${counted(selected.size, "game")}` : "Delete",
    );
    find("library-delete", HTMLButtonElement).disabled = selected.size === 0;
  };

  /** @param {Listed} entry */
  const row = (entry) => {
    const { id, fault } = entry;
    const title = link(titleOf(entry), () => open(id), "title");
    title.disabled = fault !== undefined;
    const box = html("input", { type: "checkbox", "aria-label": `Select ${titleOf(entry)}` });
    box.checked = selected.has(id);
    box.addEventListener("change", () => {
      selected[box.checked ? "add" : "delete"](id);
      drawButtons();
    });
    const current = { "aria-current": `${id === session.game.id}` };
    return html("li", current, box, title, html("small", {}, detailsOf(entry)));
  };

  const draw = () => {
    found = matching(entries, search.value, player.value);
    selected = new Set(found.map(({ id }) => id).filter((id) => selected.has(id)));
    const more = link("Show more", () => {
      rowCount += 5 * mostRows;
      draw();
    });
    byId("library-list").replaceChildren(
      ...found.slice(0, rowCount).map(row),
      found.length > rowCount ? html("li", {}, more) : "",
    );
    setText("library-count", counted(found.length, "game"));
    const players = playerRows(found, open);
    byId("library-players").hidden = players.length === 0;
    byId("player-rows").replaceChildren(...players);
    drawButtons();
  };

  /** @param {boolean} inOrder Otherwise each row stays where it is. */
  const refresh = async (inOrder = false) => {
    const places = new Map(entries.map(({ origin }, index) => [origin, index]));
    const listing = await library.list();
    const placeOf = (/** @type {Listed} */ { origin }) => places.get(origin) ?? places.size;
    entries = inOrder
      ? sorted(listing.entries, order.value)
      : listing.entries.sort((a, b) => placeOf(a) - placeOf(b));
    const chosen = player.value;
    const names = playersIn(entries).map(
      ([key, name]) => new Option(name, key, false, key === chosen),
    );
    player.replaceChildren(new Option("Any player", ""), ...names);
    setText("library-place", `Kept in ${listing.place}`);
    draw();
  };

  const removeSelected = async () => {
    if (!confirm(`Delete ${counted(selected.size, "game")}?`)) return;
    const ids = [...selected];
    const { kept } = await library.remove(ids);
    const { game } = session;
    if (game.id && ids.includes(game.id) && !kept.includes(game.id)) {
      game.scratch = true;
      await session.open(new Game(recordOf(game.rules)));
    }
    const listed = new Set(entries.map(({ id }) => id));
    await refresh();
    const stayed = kept.length + entries.filter(({ id }) => !listed.has(id)).length;
    if (stayed > 0) alert(`A file of your own still has ${counted(stayed, "game")} of those.`);
  };

  onClick("library", async () => {
    selected.clear();
    rowCount = mostRows;
    await refresh(true);
    dialog.showModal();
  });
  search.addEventListener("input", draw);
  player.addEventListener("change", draw);
  order.addEventListener("change", () => refresh(true));
  onClick("library-select", () => {
    selected = new Set(selected.size > 0 ? [] : found.map(({ id }) => id));
    draw();
  });
  onClick("library-delete", removeSelected);
  onClick("library-review", () => reviewer.startAll(reviewer.waiting.length > 0 ? [] : found));
  let waiting = 0;
  session.on(["review"], () => {
    if (dialog.open && waiting !== reviewer.waiting.length) refresh();
    waiting = reviewer.waiting.length;
  });
}
