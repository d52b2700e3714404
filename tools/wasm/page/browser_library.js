import { resultOf, timeOfChange, transact } from "./database.js";

/** So many entries go to the engine at a time. */
const batchSize = 200;

/** The server's library, in the browser's database. The engine keeps its catalogue. */
export class BrowserLibrary {
  /** @type {Set<IDBValidKey>} */
  #catalogued = new Set();
  /** The time of the last change that the catalogue has. */
  #since = 0;
  #hasAskedToPersist = false;

  /** @param {(route: string, body: object) => Promise<any>} askEngine */
  constructor(askEngine) {
    this.askEngine = askEngine;
  }

  /** @type {Record<string, (body: any) => Promise<any>>} */
  routes = {
    "library/list": async () => {
      await this.updateCatalogue();
      const risk = (await navigator.storage?.persisted()) ? "" : " or the browser needs the room";
      const place = `this browser, until you clear the site’s data${risk}`;
      return { place, entries: await this.askEngine("catalogue/list", {}) };
    },
    "library/load": async ({ id }) => {
      const entry = await transact("readonly", (games) => resultOf(games.get(id)));
      return entry ? this.askEngine("upgrade", entry) : null;
    },
    "library/save": ({ expected, ...entry }) =>
      this.#change(async (games, modified) => {
        const stored = await resultOf(games.get(entry.id));
        if (stored && stored.revision !== expected) return { revision: stored.revision };
        games.put({ ...entry, modified });
        return { revision: entry.revision };
      }),
    "library/import": async (source) => {
      await this.updateCatalogue();
      const { answer, entries } = await this.askEngine("catalogue/import", source);
      await this.#change(async (games, modified) => {
        // Another tab may have imported the same game meanwhile.
        const taken = new Set(await resultOf(games.getAllKeys()));
        for (const entry of entries) if (!taken.has(entry.id)) games.put({ ...entry, modified });
      });
      return answer;
    },
    "library/remove": ({ ids }) =>
      transact("readwrite", async (games) => {
        for (const id of ids) games.delete(id);
        return { kept: [] };
      }),
    // A site has one address, and so the page's own storage is enough.
    "library/place": async () => null,
  };

  /** Tells the engine what has changed, in this tab or any other. */
  async updateCatalogue() {
    const later = IDBKeyRange.lowerBound(this.#since, true);
    const [ids, changed] = await transact("readonly", (games) =>
      Promise.all([resultOf(games.getAllKeys()), resultOf(games.index("modified").getAll(later))]),
    );
    const present = new Set(ids);
    const gone = [...this.#catalogued].filter((id) => !present.has(id));
    await this.askEngine("catalogue/update", { gone, entries: [] });
    for (let first = 0; first < changed.length; first += batchSize) {
      const entries = changed.slice(first, first + batchSize);
      await this.askEngine("catalogue/update", { gone: [], entries });
    }
    this.#catalogued = present;
    this.#since = Math.max(this.#since, changed.at(-1)?.modified ?? 0);
  }

  /**
   * Asks the browser to keep the games even when it is short of room.
   * @template T
   * @param {(games: IDBObjectStore, modified: number) => Promise<T>} work
   */
  #change(work) {
    if (!this.#hasAskedToPersist) navigator.storage?.persist().catch(() => {});
    this.#hasAskedToPersist = true;
    return transact("readwrite", async (games) => work(games, await timeOfChange(games)));
  }
}
