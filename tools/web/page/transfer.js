/** @import {Session} from "./session.js" */
/** @import {GameRecord} from "./types.js" */
import { ask } from "./api.js";
import { byId, find, html, onClick } from "./dom.js";
import { snapshotOf } from "./session.js";
import { linkTo } from "./storage.js";
import { errorText } from "./words.js";

/**
 * Games come in by the dialog, by pasting anywhere, or by dropping a file.
 * @param {Session} session
 */
export function offerImport(session) {
  const dialog = find("import-dialog", HTMLDialogElement);
  const text = find("import-text", HTMLTextAreaElement);
  const picker = find("import-file", HTMLInputElement);

  /** @param {Blob} source */
  const read = async (source) => {
    try {
      const limit = session.setup.max_file_bytes;
      if (source.size > limit) throw new Error(`larger than the limit of ${limit >> 20} MiB`);
      text.value = await source.text();
      /** @type {GameRecord} */
      const record = await ask("import", { text: text.value, rules: session.game.rules });
      const end = record.moves.map(({ move }) => move);
      await session.replace(snapshotOf(record, end), "Imported the game.");
      text.value = "";
      dialog.close();
    } catch (error) {
      byId("import-error").textContent = errorText(error);
      dialog.showModal();
    }
  };

  onClick("import", () => {
    byId("import-error").textContent = "";
    dialog.showModal();
  });
  onClick("import-done", () => read(new Blob([text.value])));
  onClick("import-choose", () => picker.click());
  picker.addEventListener("change", async () => {
    if (picker.files?.length) await read(picker.files[0]);
    picker.value = "";
  });
  document.addEventListener("paste", (event) => {
    if (event.target instanceof Element && event.target.closest("input, textarea, dialog")) return;
    const pasted = event.clipboardData?.getData("text/plain");
    if (pasted) read(new Blob([pasted]));
  });
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    read(file);
  });
}

/**
 * @param {string} id
 * @param {string} label
 * @param {string} text
 * @param {string} [fileName] If it can be saved.
 */
function exportField(id, label, text, fileName) {
  const area = html("textarea", { id, readonly: "", rows: fileName ? 5 : 2 }, text);
  const copy = html("button", { type: "button", "aria-label": `Copy: ${label}` }, "Copy");
  copy.addEventListener("click", async () => {
    await navigator.clipboard.writeText(text);
    copy.textContent = "Copied";
  });
  const heading = html("div", { class: "row" }, html("label", { for: id }, label), copy);
  if (fileName) {
    const href = `data:text/plain;charset=utf-8,${encodeURIComponent(text)}`;
    heading.append(html("a", { class: "button", href, download: fileName }, "Save"));
  }
  return html("div", { class: "field" }, heading, area);
}

/** @param {Session} session */
export function offerExport(session) {
  onClick("export", async () => {
    /** @type {{otg: string, moves: string}} */
    const written = await ask("export", session.snapshot().record);
    byId("export-fields").replaceChildren(
      exportField("export-link", "Link to this position", linkTo(session)),
      exportField("export-position", "Position", session.position?.position ?? ""),
      exportField("export-moves", "Main line", written.moves, "game.txt"),
      exportField("export-otg", "OpenTafl record, with variations", written.otg, "game.otg"),
    );
    find("export-dialog", HTMLDialogElement).showModal();
  });
}
