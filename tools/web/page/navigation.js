/** @import {Reviewer} from "./reviewer.js" */
/** @import {Session} from "./session.js" */
/** @import {Position} from "./types.js" */
import { ask } from "./api.js";
import { offerComments } from "./comment_dialog.js";
import { find, onClick } from "./dom.js";
import { removeMoves } from "./removal.js";

/**
 * The buttons and keys that move through the tree and change it.
 * @param {Session} session
 * @param {Reviewer} reviewer
 */
export function offerNavigation(session, reviewer) {
  const typed = find("typed-move", HTMLInputElement);

  /** @param {number} step */
  const sidestep = (step) => {
    const branch = session.target.siblings().length > 1 ? session.target : session.target.branch();
    const siblings = branch?.siblings() ?? [];
    return branch && session.go(siblings[siblings.indexOf(branch) + step]);
  };
  const remove = () => {
    const { target, exercise } = session;
    if (!target.parent || exercise) return;
    return removeMoves(session, [target], `Deleted ${target.move} and what follows it.`);
  };
  const promote = () => {
    session.game.promote(session.node);
    session.announce("tree", "review");
  };
  const playBest = () => session.move(session.analysis?.moves[0]?.pv.slice(0, 1) ?? []);

  /** @type {[key: string, button: string | null, act: () => unknown][]} */
  const actions = [
    ["Home", "first", () => session.go(session.game.root)],
    ["ArrowLeft", "previous", () => session.go(session.target.parent)],
    ["ArrowRight", "next", () => session.go(session.target.children[0])],
    ["End", "last", () => session.go(session.target.end())],
    ["ArrowUp", null, () => sidestep(-1)],
    ["ArrowDown", null, () => sidestep(1)],
    ["f", "flip", () => session.choose({ flipped: !session.options.flipped })],
    ["l", null, () => session.choose({ analysing: !session.options.analysing })],
    ["k", null, () => session.choose({ routes: !session.options.routes })],
    ["p", "promote", promote],
    ["c", "comment", offerComments(session)],
    ["Delete", "delete", remove],
    [" ", null, playBest],
    ["m", null, () => typed.focus()],
    ["r", null, () => reviewer.start()],
    ["?", "help", () => find("help-dialog", HTMLDialogElement).showModal()],
  ];
  for (const [, button, act] of actions) if (button) onClick(button, act);
  document.addEventListener("keydown", (event) => {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    const busy = `textarea, select, dialog, input${key === " " ? ", button" : "[type=text]"}`;
    if (target instanceof Element && target.closest(busy)) return;
    if (event.defaultPrevented || ctrlKey || metaKey || altKey || session.game.draft) return;
    const action = actions.find(([known]) => known.toLowerCase() === key.toLowerCase());
    if (!action) return;
    event.preventDefault();
    action[2]();
  });
  // A button that was clicked gives up the focus, or Space would press it again.
  document.addEventListener("click", ({ target, detail }) => {
    if (detail > 0 && target instanceof Element) target.closest("button")?.blur();
  });

  typed.addEventListener("keydown", async ({ key }) => {
    if (key === "Escape") typed.blur();
    if (key !== "Enter" || !session.mayMove()) return;
    const { node } = session;
    /** @type {Position} */
    const position = await ask("position", session.query([...node.moves(), typed.value]));
    typed.value = "";
    if (node === session.node) await session.move(position.moves.slice(node.ply));
  });

  session.on(["position", "tree"], () => {
    const { parent, children } = session.node;
    const usable = {
      first: parent,
      previous: parent,
      delete: parent && !session.exercise,
      next: children[0],
      last: children[0],
      promote: session.node.branch(),
    };
    for (const [id, can] of Object.entries(usable)) find(id, HTMLButtonElement).disabled = !can;
  });
}
