// The page's way to its engine and library, both of which are in the browser.

import { BrowserLibrary } from "./browser_library.js";

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
/** @type {Map<number, ReadableStreamDefaultController>} Where each request's lines go. */
const open = new Map();
let requests = 0;
/** @type {Error | null} */
let failure = null;

worker.addEventListener("message", ({ data: { id, value } }) => {
  const stream = open.get(id);
  if (value === null || value.error) open.delete(id);
  if (value === null) stream?.close();
  else if (value.error) stream?.error(new Error(value.error));
  else stream?.enqueue(value);
});
worker.addEventListener("error", () => {
  failure = new Error("The engine could not be loaded. Reload the page.");
  for (const stream of open.values()) stream.error(failure);
  open.clear();
});

/**
 * @param {"answer" | "search"} kind
 * @param {string} route
 * @param {object} body
 */
function send(kind, route, body) {
  if (failure) throw failure;
  const id = ++requests;
  worker.postMessage({ id, kind, route, body: JSON.stringify(body) });
  const stream = new ReadableStream({
    start: (controller) => void open.set(id, controller),
    cancel: () => {
      open.delete(id);
      worker.postMessage({ id, kind: "cancel" });
    },
  });
  return stream.getReader();
}

/**
 * @param {string} route
 * @param {object} body
 */
const askEngine = async (route, body) => (await send("answer", route, body).read()).value;

const library = new BrowserLibrary(askEngine);

/**
 * @template T
 * @param {string} route
 * @param {any} body
 * @returns {Promise<T>}
 */
export async function ask(route, body = {}) {
  return route in library.routes ? library.routes[route](body) : askEngine(route, body);
}

/**
 * Yields a search's reports. Aborting ends the search.
 * @template T
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<T>}
 */
export async function* follow(route, body, signal) {
  if (route === "explore" || route === "puzzles") await library.updateCatalogue();
  signal.throwIfAborted();
  const reader = send("search", route, body);
  signal.addEventListener("abort", () => reader.cancel().catch(() => {}));
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    signal.throwIfAborted();
    yield part.value;
  }
}
