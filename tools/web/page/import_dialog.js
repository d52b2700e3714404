/** @import {Library} from "./library.js" */
/** @import {Session} from "./session.js" */
/** @import {GameRecord} from "./types.js" */
import { ask } from "./api.js";
import { byId, find, html, onClick } from "./dom.js";
import { Game } from "./game.js";
import { gameOfLink } from "./links.js";
import { notify } from "./notice.js";
import { counted, errorText, inTurns } from "./words.js";

/**
 * The engine turns a file's bytes into text, since it knows their encodings.
 * @param {File} file
 */
async function hexOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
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
 * Opens the source's first game, and puts any others in the library.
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
  /** @type {GameRecord & {others: GameRecord[], warnings: string[], choices?: string[]}} */
  let record = await ask("import", query);
  if (record.choices) {
    const chosen = await askForRules(isText ? "This text" : source.name, record.choices);
    if (!chosen) throw new Error("it was not imported, since no rules were chosen");
    record = await ask("import", { ...query, chosen });
  }
  for (const other of record.others) await library.keep(new Game(other));
  await session.open(new Game(record));
  const remarks = record.warnings.map((warning) => `Warning: ${inTurns(warning)}.`);
  if (record.others.length > 0) {
    remarks.unshift(
      `This is the first of ${counted(record.others.length + 1, "game")}, which are now in Games.`,
    );
  }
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

  /** @param {(File | string)[]} sources */
  const readAll = async (...sources) => {
    byId("import-error").textContent = "";
    let good = true;
    for (const source of sources) good = (await read(source)) && good;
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
    if (event.target instanceof Element && event.target.closest("input, textarea, dialog")) return;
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
