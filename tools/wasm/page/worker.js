// Runs the engine off the page's thread. A search works in stints, and messages are read between.

import createEngine from "./tablut.js";

/**
 * The engine cannot wait for a promise. It asks for the whole file, since a host that compresses
 * files counts lengths and ranges in the compressed bytes.
 * @param {string} url
 */
function fetchAtOnce(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return null;
  }
  return request.status === 200 ? new Uint8Array(request.response) : null;
}

async function load() {
  /** @type {[Awaited<ReturnType<typeof createEngine>>, string[]]} */
  const [engine, networks] = await Promise.all([
    createEngine(),
    fetch("networks/index.json").then((response) => response.json()),
  ]);
  engine.FS.mkdir("/networks");
  for (const name of networks) engine.FS.writeFile(`/networks/${name}`, new Uint8Array());
  engine.fetchNetwork = (name) => {
    const bytes = fetchAtOnce(`networks/${name}`);
    if (bytes) engine.FS.writeFile(`/networks/${name}`, bytes);
    return bytes !== null;
  };
  return engine;
}

const loading = load();
loading.catch(reportError);
/** @type {number | null} The request whose search is running. */
let searching = null;
// A timer would wait 4 ms between stints.
const stints = new MessageChannel();
let stintIsDue = false;

/**
 * @param {Awaited<typeof loading>} engine
 * @param {(...texts: number[]) => number} exported
 * @param {string[]} texts
 * @returns {any[]}
 */
function call(engine, exported, ...texts) {
  const pointers = texts.map((text) => engine.stringToNewUTF8(text));
  try {
    const lines = engine.UTF8ToString(exported(...pointers)).split("\n");
    return lines.slice(0, -1).map((line) => JSON.parse(line));
  } catch (error) {
    return [{ error: `The engine failed: ${error}` }];
  } finally {
    for (const pointer of pointers) engine._free(pointer);
  }
}

/**
 * @param {number} id
 * @param {any[]} values Null, or one with an error, is the last.
 */
function reply(id, values) {
  for (const value of values) postMessage({ id, value });
  if (id === searching && values.some((value) => value === null || value.error)) searching = null;
  if (searching !== null && !stintIsDue) stints.port2.postMessage(null);
  stintIsDue ||= searching !== null;
}

stints.port1.onmessage = async () => {
  const engine = await loading;
  stintIsDue = false;
  if (searching !== null) reply(searching, call(engine, engine._step_search));
};

addEventListener("message", async ({ data: { id, kind, route, body } }) => {
  const engine = await loading;
  if (kind === "answer") return reply(id, [...call(engine, engine._answer, route, body), null]);
  if (searching !== null && (kind === "search" || id === searching)) {
    reply(searching, [...call(engine, engine._cancel_search), null]);
  }
  if (kind !== "search") return;
  searching = id;
  reply(id, call(engine, engine._begin_search, route, body));
});
