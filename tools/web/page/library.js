// Keeps every game that has something in it. A change waits in the browser's own storage until the
// library has it, so neither a closed tab nor a stopped server loses it.

/** @import {Entry, Imported, Listed} from "./types.js" */
import { ask } from "./api.js";
import { Game } from "./game.js";
import { recall, remember, storedKeys } from "./memory.js";
import { retryMs } from "./patience.js";
import { errorText } from "./words.js";

const parcelPrefix = "tablut-unsaved-";

/**
 * A revision is "AUTHOR:N", where an author is one opening of the entry in one tab.
 * @typedef {Entry & {id: string, spare: string, revision: string, expected: string | null}} Parcel
 * @typedef {object} Standing
 * @property {string} author
 * @property {number} count
 * @property {string | null} revision
 * @property {string} text
 * @property {string} spare
 */

const randomWord = () => Math.random().toString(36).slice(2, 8);
const newId = () =>
  `${new Date().toISOString().slice(0, 19).replace("T", "-").replaceAll(":", "")}-${randomWord()}.otg`;

/**
 * If someone else has changed the entry, theirs stays, and this goes under the spare id.
 * @param {Parcel} parcel
 * @returns {Promise<{id: string, revision: string}>}
 */
async function deliver({ spare, ...parcel }) {
  /** @type {{revision: string | null}} */
  const { revision } = await ask("library/save", parcel);
  const [author, count] = revision?.split(":") ?? [];
  const [ownAuthor, ownCount] = parcel.revision.split(":");
  if (!revision || author !== ownAuthor) {
    return deliver({ ...parcel, id: spare, spare: newId(), expected: null });
  }
  if (Number(count) < Number(ownCount)) return deliver({ ...parcel, spare, expected: revision });
  return { id: parcel.id, revision };
}

export class Library {
  /** @type {string | null} Why something is not saved yet. */
  fault = null;
  #events = new EventTarget();
  /** @type {WeakMap<Game, Standing>} */
  #standings = new WeakMap();
  /** @type {Set<Game>} */
  #unsaved = new Set();
  #sending = Promise.resolve();
  #retry = 0;
  /** @type {{serial?: number, known: Map<string, Listed>}} The last list. */
  #listed = { known: new Map() };

  constructor() {
    addEventListener("beforeunload", (event) => {
      const isParked = (/** @type {Game} */ game) => recall(localStorage, this.#key(game));
      if (![...this.#unsaved].every(isParked)) event.preventDefault();
    });
  }

  /** @param {() => unknown} listener Told after each try at saving. */
  on(listener) {
    this.#events.addEventListener("saved", listener);
  }

  /** Saves what earlier visits could not. */
  async recover() {
    for (const key of storedKeys(parcelPrefix)) {
      const parcel = recall(localStorage, key);
      if (parcel) await deliver(parcel);
      if (recall(localStorage, key)?.revision === parcel?.revision) localStorage.removeItem(key);
    }
  }

  /**
   * Saves the game if it has changed.
   * @param {Game} game
   * @returns {Promise<void>} It is kept even if `fault` is set by then.
   */
  keep(game) {
    if (game.scratch || (game.isBlank() && !game.id)) return this.#sending;
    const standing = this.#standing(game);
    const text = JSON.stringify(game.toEntry());
    if (text === standing.text) return this.#sending;
    standing.text = text;
    standing.count += 1;
    game.id ??= newId();
    remember(localStorage, this.#key(game), this.#parcel(game));
    this.#unsaved.add(game);
    return this.#send();
  }

  /**
   * Where the game goes if it cannot keep its id. That is settled beforehand, so that a tab which
   * never hears the library's answer finds the game again, and does not save it twice.
   * @param {Game} game
   */
  spareId(game) {
    return this.#standing(game).spare;
  }

  /** @param {string} id */
  async load(id) {
    await this.#send();
    /** @type {(Entry & {revision: string | null}) | null} */
    const entry = await ask("library/load", { id });
    if (!entry) return null;
    const game = new Game(entry);
    game.id = id;
    const text = JSON.stringify(game.toEntry());
    Object.assign(this.#standing(game), { revision: entry.revision, text });
    return game;
  }

  /**
   * The last to be changed is first.
   * @returns {Promise<{place: string, entries: Listed[]}>}
   */
  async list() {
    await this.#send();
    const { serial, known } = this.#listed;
    /** @type {{place: string, serial?: number, entries: (Listed | string)[]}} */
    const listing = await ask("library/list", { serial });
    // One that has not changed is only its id.
    const entries = listing.entries.flatMap((one) =>
      typeof one === "string" ? (known.get(one) ?? []) : one,
    );
    const isWhole = entries.length === listing.entries.length;
    this.#listed = {
      serial: isWhole ? listing.serial : 0,
      known: new Map(entries.map((one) => [one.id, one])),
    };
    return isWhole ? { place: listing.place, entries } : this.list();
  }

  /**
   * Adds all the games of a text or a file that it lacks, or none.
   * @param {object} source
   * @returns {Promise<Imported>}
   */
  async takeIn(source) {
    await this.#send();
    return ask("library/import", source);
  }

  /**
   * @param {string[]} ids
   * @returns {Promise<{kept: string[]}>} Those that share their files with other games.
   */
  async remove(ids) {
    await this.#send();
    return ask("library/remove", { ids });
  }

  /** @param {Game} game */
  #standing(game) {
    const fresh = { author: randomWord(), count: 0, revision: null, text: "", spare: newId() };
    const standing = this.#standings.get(game) ?? fresh;
    this.#standings.set(game, standing);
    return standing;
  }

  /** @param {Game} game */
  #key(game) {
    return parcelPrefix + this.#standing(game).author;
  }

  /**
   * @param {Game} game
   * @returns {Parcel}
   */
  #parcel(game) {
    const { author, count, revision, text, spare } = this.#standing(game);
    // Only a name that the library would have chosen can be written to.
    const id = game.id?.endsWith(".otg") ? game.id : spare;
    return { ...JSON.parse(text), id, spare, revision: `${author}:${count}`, expected: revision };
  }

  #send() {
    this.#sending = this.#sending.then(async () => {
      if (this.#unsaved.size === 0) return;
      let fault = null;
      for (const game of [...this.#unsaved]) {
        await this.#sendOne(game).catch((error) => {
          fault = errorText(error);
        });
      }
      this.fault = fault;
      if (fault) this.#retry ||= setTimeout(() => this.#sendAgain(), retryMs);
      this.#events.dispatchEvent(new Event("saved"));
    });
    return this.#sending;
  }

  #sendAgain() {
    this.#retry = 0;
    this.#send();
  }

  /** @param {Game} game */
  async #sendOne(game) {
    const standing = this.#standing(game);
    const { count } = standing;
    const { id, revision } = await deliver(this.#parcel(game));
    if (id !== game.id) standing.spare = newId();
    game.id = id;
    standing.revision = revision;
    if (standing.count > count) {
      remember(localStorage, this.#key(game), this.#parcel(game));
    } else {
      this.#unsaved.delete(game);
      localStorage.removeItem(this.#key(game));
    }
  }
}
