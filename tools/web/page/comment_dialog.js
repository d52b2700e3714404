/** @import {Session} from "./session.js" */
import { byId, find } from "./dom.js";

/**
 * Only Cancel throws away what was typed. Escape keeps it.
 * @param {Session} session
 * @returns {() => void} Opens the dialog.
 */
export function offerComments(session) {
  const dialog = find("comment-dialog", HTMLDialogElement);
  const text = find("comment-text", HTMLTextAreaElement);
  // The engine may move while the user types.
  let { node } = session;
  const keep = () => {
    node.comment = text.value.trim();
    session.announce("tree");
  };
  byId("comment-form").addEventListener("submit", keep);
  dialog.addEventListener("cancel", keep);
  return () => {
    ({ node } = session);
    text.value = node.comment;
    dialog.showModal();
  };
}
