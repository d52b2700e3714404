// Chooses the game that a tab opens with, and keeps the tab's place from then on.

/** @import {Library} from "./library.js" */
/** @import {Session} from "./session.js" */
import { ask } from "./api.js";
import { Game, recordOf } from "./game.js";
import { gameOfLink } from "./links.js";
import { recall, remember } from "./memory.js";
import { notify } from "./notice.js";
import { latestOnly } from "./patience.js";
import { errorText } from "./words.js";

/**
 * @typedef {object} Place
 * @property {string | null} id
 * @property {string} [spare]
 * @property {string} rules
 * @property {string[]} path
 * @property {Session["options"]} options
 * @property {string[]} models
 * @property {number} instance
 * @property {number} [time]
 */

const placeKey = "tablut-place";
/** Version 1 kept a single game there, with its place. */
const firstKey = "tablut-board-1";
/** Each tab has its own place, and a new tab starts from the latest. */
const storages = [localStorage, sessionStorage];

/**
 * Moves the games that version 1 stored into the library.
 * @param {Library} library
 */
async function migrate(library) {
  /** @type {Map<string, Game>} */
  const games = new Map();
  for (const storage of storages) {
    const stored = recall(storage, firstKey);
    if (!stored) continue;
    const { record, path, review, opponent, draft } = stored.snapshot;
    const line = record.moves.map((/** @type {{move: string}} */ { move }) => move);
    const played = record.result || opponent ? line : null;
    const entry = { ...record, played, opponent, draft: draft && { ...draft, changed: true } };
    const text = JSON.stringify([entry, review]);
    const game = games.get(text) ?? new Game({ ...entry, reviews: review ? [review] : [] });
    games.set(text, game);
    game.reviews = game.reviews.filter(({ line }) => game.root.find(line));
    await library.keep(game);
    if (library.fault) throw new Error(library.fault);
    const { options, models, instance } = stored;
    remember(storage, placeKey, {
      id: game.id,
      rules: game.rules,
      path,
      options,
      models,
      instance,
    });
    storage.removeItem(firstKey);
  }
}

/**
 * The game of the command line. If it has been opened before, it comes with what was done to it.
 * @param {Session} session
 * @param {Library} library
 */
async function servedGame({ setup }, library) {
  if (!setup.game) return null;
  const game = new Game(setup.game);
  if (game.isBlank()) return game;
  const id = `opened-${setup.game_digest}.otg`;
  const known = await library.load(id);
  if (known?.root.find(game.root.end().moves())) return known;
  game.id = id;
  return game;
}

/** @param {Session} session */
async function openLink(session) {
  const link = location.hash;
  // Left in place, the link would open another entry at each reload.
  if (link) history.replaceState(null, "", location.pathname);
  const game = await gameOfLink(link, session.setup.rules);
  if (game) await session.open(game);
}

/**
 * @param {Session} session
 * @param {Library} library
 * @param {Place | null} place
 */
async function openLast(session, library, place) {
  const { instance, rules } = session.setup;
  const served = place?.instance === instance ? null : await servedGame(session, library);
  if (served) return session.open(served, []);
  const id = place ? place.id : (await library.list()).entries.find(({ fault }) => !fault)?.id;
  const moved = place?.spare && (await library.load(place.spare));
  const game = moved || (id && (await library.load(id)));
  return session.open(game || new Game(recordOf(place?.rules ?? rules)), place?.path);
}

/**
 * @param {Session} session
 * @param {Library} library
 */
function keepPlace(session, library) {
  const { options } = session;
  const { models, instance } = session.setup;
  const { game, path } = session.place();
  const { id, rules } = game;
  /** @type {Place} */
  const place = {
    id,
    spare: library.spareId(game),
    rules,
    path,
    options,
    models,
    instance,
    time: Date.now(),
  };
  for (const storage of storages) remember(storage, placeKey, place);
  sendPlace(place);
}

/** The browser's storage is only for one port, so the library keeps the place too. */
const sendPlace = latestOnly((/** @type {Place} */ place) =>
  ask("library/place", { place }).catch(() => {}),
);

/** @returns {Promise<Place | null>} */
async function lastPlace() {
  const own = recall(sessionStorage, placeKey);
  if (own) return own;
  const places = [recall(localStorage, placeKey), await ask("library/place", {}).catch(() => null)];
  return places.filter(Boolean).sort((a, b) => (b.time ?? 0) - (a.time ?? 0))[0] ?? null;
}

/**
 * @param {Session} session
 * @param {Library} library
 */
export async function resume(session, library) {
  /** @param {string} what */
  const tell = (what) => (/** @type {unknown} */ error) => notify(`${what} ${errorText(error)}`);
  await library.recover().catch(tell("An earlier change is still not saved."));
  await migrate(library).catch(tell("The game of your last visit is not in Games yet."));

  const { models, rules } = session.setup;
  const place = await lastPlace();
  const model = place && `${place.models}` === `${models}` ? place.options.model : models[0];
  Object.assign(session.options, place?.options, { model });
  session.on(["game", "tree", "review"], () => library.keep(session.game));
  session.on(["game", "tree", "position", "options"], () => keepPlace(session, library));
  // A game's id changes if another tab has changed the entry.
  library.on(() => session.position && keepPlace(session, library));

  await openLink(session).catch(tell("The link could not be opened."));
  if (!session.position) {
    await openLast(session, library, place).catch(tell("The last game could not be opened."));
  }
  if (!session.position) await session.open(new Game(recordOf(rules)));
  addEventListener("hashchange", () => openLink(session));
}
