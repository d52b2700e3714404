/** @import {Library} from "./library.js" */
/** @import {Session} from "./session.js" */
import { byId, find, html, onClick } from "./dom.js";
import { gameOfLink } from "./links.js";
import { notify } from "./notice.js";
import { counted, errorText, inTurns } from "./words.js";

/**
 * The engine turns a file's bytes into text, since it knows their encodings.
 * @param {File} file
 */
async function hexOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const digits = new TextEncoder().encode("0123456789abcdef");
  const hex = new Uint8Array(2 * bytes.length);
  bytes.forEach((byte, index) => {
    hex[2 * index] = digits[byte >> 4];
    hex[2 * index + 1] = digits[byte & 15];
  });
  return new TextDecoder().decode(hex);
}

/**
 * Asks which of these rules a game has.
 * @param {string} name
 * @param {string[]} choices
 * @returns {Promise<string>} Empty if the user would not say.
 */
function askForRules(name, choices) {
  const dialog = find("choice-dialog", HTMLDialogElement);
  byId("choice-source").textContent = name;
  byId("choice-rules").replaceChildren(
    ...choices.map((rules) => html("button", { type: "submit", value: rules }, rules)),
  );
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true });
  });
}

/**
 * Puts the source's games in the library, and opens the first.
 * @param {Session} session
 * @param {Library} library
 * @param {File | string} source
 */
async function bringIn(session, library, source) {
  const { rules } = session.game;
  const isText = typeof source === "string";
  const linked = isText && (await gameOfLink(source, rules));
  if (linked) return session.open(linked);
  const query = isText ? { rules, text: source } : { rules, bytes: await hexOf(source) };
  let found = await library.takeIn(query);
  if (found.choices) {
    const chosen = await askForRules(isText ? "This text" : source.name, found.choices);
    if (!chosen) throw new Error("it was not imported, since no rules were chosen");
    found = await library.takeIn({ ...query, chosen });
  }
  const { first, games, known, warnings } = found;
  const game = first === session.game.id ? session.game : await library.load(first);
  if (game) await session.open(game);
  const remarks = warnings.map((warning) => `Warning: ${inTurns(warning)}.`);
  if (known > 0)
    remarks.unshift(`${games > 1 ? `${known} of them were` : "It was"} in Games already.`);
  if (games > 1)
    remarks.unshift(`This is the first of ${counted(games, "game")}, which are now in Games.`);
  if (remarks.length > 0) notify(remarks.join(" "));
}

/**
 * Games come in by the dialog, by pasting anywhere, or by dropping a file.
 * @param {Session} session
 * @param {Library} library
 */
export function offerImport(session, library) {
  const dialog = find("import-dialog", HTMLDialogElement);
  const text = find("import-text", HTMLTextAreaElement);
  const picker = find("import-file", HTMLInputElement);

  /** @param {File | string} source */
  const read = async (source) => {
    try {
      const limit = session.setup.max_file_bytes;
      if (new Blob([source]).size > limit)
        throw new Error(`larger than the limit of ${limit >> 20} MiB`);
      if (typeof source === "string") text.value = source;
      await bringIn(session, library, source);
      return true;
    } catch (error) {
      const name = source instanceof File ? `${source.name}: ` : "";
      byId("import-error").textContent += `${name}${errorText(error)}\n`;
      return false;
    }
  };

  /** @param {boolean} busy */
  const showBusy = (busy) => {
    for (const id of ["import-done", "import-choose"]) find(id, HTMLButtonElement).disabled = busy;
    byId("import-done").textContent = busy ? "Importing…" : "Import";
    byId("importing").textContent = busy ? "Importing…" : "";
  };

  /** @param {(File | string)[]} sources */
  const readAll = async (...sources) => {
    byId("import-error").textContent = "";
    showBusy(true);
    let good = true;
    for (const source of sources) good = (await read(source)) && good;
    showBusy(false);
    if (!good) return dialog.showModal();
    text.value = "";
    dialog.close();
  };

  onClick("import", () => {
    byId("import-error").textContent = "";
    dialog.showModal();
  });
  onClick("import-done", () => readAll(text.value));
  onClick("import-choose", () => picker.click());
  picker.addEventListener("change", async () => {
    await readAll(...(picker.files ?? []));
    picker.value = "";
  });
  document.addEventListener("paste", (event) => {
    if (event.target instanceof Element && event.target.closest("[type=text], textarea, dialog"))
      return;
    const pasted = event.clipboardData?.getData("text/plain");
    if (pasted) readAll(pasted);
  });
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", async (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    await readAll(...files);
  });
}
