// The browser's database of games.

const store = "games";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function openDatabase() {
  const opening = indexedDB.open("tablut", 2);
  opening.onupgradeneeded = ({ oldVersion }) => {
    if (oldVersion < 1) opening.result.createObjectStore(store, { keyPath: "id" });
    opening.transaction?.objectStore(store).createIndex("modified", "modified");
  };
  /** @type {Promise<never>} */
  const blocked = new Promise((_, reject) => {
    opening.onblocked = () => reject(new Error("Close this page’s other tabs, and reload."));
  });
  const opened = await Promise.race([resultOf(opening), blocked]);
  opened.onversionchange = () => opened.close();
  return opened;
}

/** @type {Promise<IDBDatabase> | null} */
let database = null;

/**
 * Gives what `work` does once that is on the disk.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(games: IDBObjectStore) => Promise<T>} work
 */
export async function transact(mode, work) {
  database ??= openDatabase();
  const transaction = (await database).transaction(store, mode);
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  return (await Promise.all([work(transaction.objectStore(store)), ended]))[0];
}

/**
 * Now, or if need be a little later: no change has an earlier time than one before it.
 * @param {IDBObjectStore} games
 */
export async function timeOfChange(games) {
  const latest = await resultOf(games.index("modified").openKeyCursor(null, "prev"));
  return Math.max(Date.now(), Number(latest?.key ?? 0) + 1);
}
