// What the engine calls. Emscripten copies it into `tablut.js`, and `page/worker.js` does the work.

addToLibrary({
  fetch_network__deps: ["$UTF8ToString"],
  fetch_network: (name) => Module.fetchNetwork(UTF8ToString(name)),
});
