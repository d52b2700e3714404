// How the library's entries are named, found and put in order.

/** @import {Listed} from "./types.js" */
import { playerTags } from "./game.js";
import { counted, errorText, movesIn, resultText } from "./words.js";

/**
 * The same for every way of writing one name.
 * @param {string} name
 */
export const nameKey = (name) => name.trim().normalize("NFKC").toUpperCase();

/**
 * Without case or accents. A move, a date or a name with a hyphen is several words.
 * @param {string} text
 */
const wordsOf = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/**
 * @param {Listed} entry
 * @param {string} name
 */
const tagOf = ({ tags }, name) => tags?.find((tag) => tag[0] === name)?.[1] ?? "";

/** @param {Listed} entry */
const playersOf = (entry) => Object.values(playerTags).map((tag) => tagOf(entry, tag));

/** @param {Listed} entry */
export function titleOf(entry) {
  const { id, fault, diagram, plies, opening } = entry;
  if (fault) return id;
  if (diagram || plies === 0) return diagram ? "A diagram" : "A position";
  const [white, black] = playersOf(entry);
  if (white || black) return `${white || "?"} – ${black || "?"}`;
  return opening + (plies > opening.split(" ").length ? " …" : "");
}

/** @param {Listed} entry */
function statesOf({ result, in_progress, showing, played, plies }) {
  const state = result ? resultText(result) : in_progress && "in progress";
  return [state || (!played && plies > 0 && "analysis"), showing && "reviewed"];
}

/** @param {Listed} entry */
export function detailsOf(entry) {
  const { fault, rules, plies, modified } = entry;
  if (fault) return errorText(fault);
  const when = tagOf(entry, "date") || `changed ${new Date(modified).toLocaleDateString("sv")}`;
  const length = plies > 0 && counted(movesIn(plies), "move");
  return [when, tagOf(entry, "event"), rules, length, ...statesOf(entry)]
    .filter(Boolean)
    .join(" · ");
}

/**
 * As YYYYMMDD. A game whose date does not begin with its year goes by when it was changed.
 * @param {Listed} entry
 */
function dayOf(entry) {
  const own = tagOf(entry, "date").match(/^(\d{4})(?:\D(\d\d?))?(?:\D(\d\d?))?/);
  const changed = new Date(entry.modified);
  const [year, month, day] = own?.slice(1) ?? [
    changed.getFullYear(),
    changed.getMonth() + 1,
    changed.getDate(),
  ];
  return 10_000 * Number(year) + 100 * Number(month ?? 0) + Number(day ?? 0);
}

const collator = new Intl.Collator(undefined, { numeric: true });

/**
 * Those that tie stay as they are, which is with the last to be changed first.
 * @param {Listed[]} entries
 * @param {string} order "date", "event" or "changed".
 */
export function sorted(entries, order) {
  if (order === "changed") return entries;
  const keyed = entries.map((entry) => ({
    entry,
    day: dayOf(entry),
    event: tagOf(entry, "event"),
  }));
  keyed.sort((a, b) => b.day - a.day);
  if (order === "event")
    keyed.sort((a, b) => Number(!a.event) - Number(!b.event) || collator.compare(a.event, b.event));
  return keyed.map(({ entry }) => entry);
}

/** @type {WeakMap<Listed, string>} Each word, with a space on either side. */
const searchTexts = new WeakMap();

/** @param {Listed} entry */
function searchTextOf(entry) {
  const known = searchTexts.get(entry);
  if (known) return known;
  const parts = entry.fault
    ? [entry.id]
    : [
        titleOf(entry),
        entry.rules,
        entry.comment,
        ...statesOf(entry),
        ...entry.tags.map((tag) => tag[1]),
      ];
  const text = ` ${wordsOf(parts.filter(Boolean).join(" ")).join(" ")} `;
  searchTexts.set(entry, text);
  return text;
}

/**
 * Those that have each word that was typed, whole.
 * @param {Listed[]} entries
 * @param {string} typed
 * @param {string} player A `nameKey`, or empty for anyone.
 */
export function matching(entries, typed, player) {
  const phrases = typed
    .split(/\s+/)
    .map((word) => ` ${wordsOf(word).join(" ")} `)
    .filter((phrase) => phrase.trim());
  return entries.filter(
    (entry) =>
      (!player || playersOf(entry).some((name) => nameKey(name) === player)) &&
      phrases.every((phrase) => searchTextOf(entry).includes(phrase)),
  );
}

/**
 * Each player's `nameKey` and name, in the order of the alphabet.
 * @param {Listed[]} entries
 */
export function playersIn(entries) {
  const names = [...new Set(entries.flatMap(playersOf))].filter((name) => name.trim());
  const players = new Map(names.map((name) => [nameKey(name), name]));
  return [...players].sort((a, b) => collator.compare(a[1], b[1]));
}
