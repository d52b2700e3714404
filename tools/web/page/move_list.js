/** @import {Session} from "./session.js" */
/** @import {TreeNode} from "./tree.js" */
import { byId, html, link } from "./dom.js";
import { faultMarks, resultText, turnNumber } from "./words.js";

/** The tree of moves: the main line in two columns, with comments and variations between. */
export class MoveList {
  #element = byId("moves");
  /** @type {Map<TreeNode, HTMLElement>} */
  #buttons = new Map();
  /** @type {ReturnType<Session["game"]["judgements"]>} */
  #judgements = new Map();
  /** @type {TreeNode | null} Where the game as played ended, if another line is shown. */
  #end = null;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    session.on(["tree", "review"], () => this.#draw());
    session.on(["position"], () => this.#markCurrent(true));
    new ResizeObserver(() => this.#markCurrent(true)).observe(this.#element);
  }

  #draw() {
    const { game } = this.session;
    const { root } = game;
    this.#buttons.clear();
    this.#judgements = game.judgements();
    this.#end = game.played() === root.end() ? null : game.played();
    const list = new DocumentFragment();
    if (root.comment) list.append(html("p", { class: "aside comment" }, root.comment));
    let interrupted = false;
    for (const node of root.end().path()) {
      const opensTurn = node.ply % 2 === 1;
      if (opensTurn || interrupted) {
        list.append(html("span", { class: "turn" }, `${Math.ceil(node.ply / 2)}`));
      }
      if (!opensTurn && interrupted) list.append(html("span", { class: "gap" }, "…"));
      list.append(this.#button(node));
      const aside = [...this.#comment(node), ...this.#variations(node)];
      interrupted = aside.length > 0;
      if (interrupted) list.append(html("div", { class: "aside" }, ...aside));
    }
    list.append(...this.#result());
    const after = root.end().children.map((child) => this.#variation(child));
    if (after.length > 0) list.append(html("div", { class: "aside" }, ...after));
    if (!list.hasChildNodes()) {
      list.append(html("p", { class: "empty" }, "Move a piece, or paste a game anywhere."));
    }
    this.#element.replaceChildren(list);
    this.#markCurrent(false);
  }

  #result() {
    const { session } = this;
    const { result, reason } = session.game;
    const text = result
      ? resultText(result) + (reason ? ` (${reason.replace("-", " ")})` : "")
      : "";
    const end = this.#end;
    if (!end) return text ? [html("p", { class: "result" }, text)] : [];
    const back = link("Show the game as played", () => {
      session.game.promote(end);
      session.announce("tree", "review");
    });
    return [html("p", { class: "result" }, text && `In the game: ${text}. `, back)];
  }

  /** @param {TreeNode} node */
  #comment(node) {
    const { result } = this.session.game;
    const ending = `The game ended here${result ? `: ${resultText(result)}` : ""}.`;
    const isMarked = node === this.#end && !node.comment.includes(ending);
    const texts = [node.comment, isMarked ? ending : ""].filter(Boolean);
    return texts.map((text) => html("span", { class: "comment" }, text));
  }

  /**
   * The lines that replace this node's move.
   * @param {TreeNode} node
   * @returns {HTMLElement[]}
   */
  #variations(node) {
    const others = node.parent?.next() === node ? node.siblings().slice(1) : [];
    return others.map((other) => this.#variation(other));
  }

  /** @param {TreeNode} first */
  #variation(first) {
    const line = html("div", { class: "variation" });
    let numbered = true;
    for (let node = first; node; node = node.children[0]) {
      const button = this.#button(node);
      if (numbered || node.ply % 2 === 1) button.dataset.number = `${turnNumber(node.ply)} `;
      const aside = [...this.#comment(node), ...this.#variations(node)];
      line.append(button, ...aside);
      numbered = aside.length > 0;
    }
    return line;
  }

  /** @param {TreeNode} node */
  #button(node) {
    const fault = this.#judgements.get(node)?.fault;
    const button = html("button", { type: "button", class: "move", tabindex: -1 }, node.move);
    if (fault) {
      button.classList.add(fault);
      button.append(html("abbr", { title: fault }, faultMarks[fault]));
    }
    button.addEventListener("click", () => this.session.go(node));
    this.#buttons.set(node, button);
    return button;
  }

  /** @param {boolean} reveal */
  #markCurrent(reveal) {
    const list = this.#element;
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const button = this.#buttons.get(this.session.node);
    button?.setAttribute("aria-current", "step");
    // Only the list scrolls: on a phone, scrollIntoView would take the board off the screen.
    // A move in view stays where it is, as it may be under the pointer.
    const top = button?.offsetTop ?? 0;
    const bottom = top + (button?.offsetHeight ?? 0);
    const inView = top >= list.scrollTop && bottom <= list.scrollTop + list.clientHeight;
    if (reveal && !inView) list.scrollTop = top - list.clientHeight / 2 + 16;
  }
}
