/** @import {Session} from "./session.js" */
import { notify } from "./notice.js";
import { emptyRecord, snapshotOf } from "./session.js";
import { errorText } from "./words.js";

const key = "tablut-board-1";

/** @param {Session} session */
export function linkTo(session) {
  const { rules, start } = session.game;
  const fields = new URLSearchParams({ rules });
  if (start) fields.set("position", start);
  if (session.node.parent) fields.set("moves", session.node.moves().join(" "));
  return new URL(`#${fields}`.replaceAll("%2F", "/"), location.href).href;
}

/** @param {Session} session */
async function openLink(session) {
  const fields = new URLSearchParams(location.hash.slice(1));
  if (!["rules", "position", "moves"].some((name) => fields.has(name))) return;
  // The link has done its work. Left in place, it would undo later moves at a reload.
  history.replaceState(null, "", location.pathname);
  const record = emptyRecord(fields.get("rules") ?? session.setup.rules, fields.get("position"));
  await session.replace(snapshotOf(record, [fields.get("moves") ?? ""]), "Opened the link.");
}

/**
 * Opens the game of the last visit, of the command line or of the link, and keeps it from then on.
 * Each tab has its own copy, and a new tab starts from the latest.
 * @param {Session} session
 */
export async function resume(session) {
  const { rules, game, models, instance } = session.setup;
  let opened = false;
  try {
    const saved = JSON.parse(sessionStorage.getItem(key) ?? localStorage.getItem(key) ?? "null");
    if (saved) {
      opened = saved.instance === instance;
      const { model } = saved.options;
      Object.assign(session.options, saved.options, {
        model: `${saved.models}` === `${models}` ? model : models[0],
      });
      await session.restore(saved.snapshot);
    }
  } catch (error) {
    notify(`The last game could not be opened. ${errorText(error)}`);
  }
  if (!session.position) await session.restore(snapshotOf(emptyRecord(rules)));
  if (game && !opened) {
    await session.replace(snapshotOf(game), "Opened the game of the command line.");
  }

  const save = () => {
    const { options } = session;
    const text = JSON.stringify({ snapshot: session.snapshot(), options, models, instance });
    try {
      sessionStorage.setItem(key, text);
      localStorage.setItem(key, text);
    } catch {
      notify("The browser cannot store this game, so a reload would lose it. Export it.");
    }
  };
  session.on(["tree", "position", "options", "review"], save);
  save();
  addEventListener("hashchange", () => openLink(session));
  await openLink(session);
}
