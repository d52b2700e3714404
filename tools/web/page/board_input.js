/** @import {Board} from "./board.js" */
import { placeOf, size, squareAt } from "./squares.js";

/**
 * What the board is being used for: moving, or editing.
 * @typedef {object} Hand
 * @property {(square: string) => boolean} canLift
 * @property {(square: string) => void} tap
 * @property {(from: string) => void} lift
 * @property {(from: string, to: string | null) => Promise<void>} drop Null is off the board.
 * @property {(square: string | null) => void} point
 */

/** @type {Record<string, [number, number]>} */
const steps = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Turns mouse and touch into taps and drags.
 * @param {Board} board
 * @param {() => Hand} hand
 */
export function followPointer(board, hand) {
  const { element } = board;
  /** @type {{from: string, x: number, y: number, figure?: HTMLElement} | null} */
  let press = null;

  /** @param {PointerEvent} event */
  const locate = (event) => {
    const box = element.getBoundingClientRect();
    const x = (size * (event.clientX - box.left)) / box.width;
    const y = (size * (event.clientY - box.top)) / box.height;
    return { x, y, square: squareAt(Math.floor(x), Math.floor(y), board.flipped) };
  };
  /** @param {HTMLElement} figure */
  const letGo = (figure) => {
    figure.classList.remove("dragged");
    board.setPieces(board.pieces, board.flipped);
  };

  // Focus leaves the board too, so that the arrow keys go on stepping through the game.
  element.addEventListener("mousedown", (event) => {
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  });
  element.addEventListener("pointerdown", (event) => {
    const { x, y, square } = locate(event);
    if (event.button !== 0 || !event.isPrimary || !square) return;
    press = { from: square, x, y };
    element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("pointermove", (event) => {
    const { x, y, square } = locate(event);
    const moved = press && Math.hypot(x - press.x, y - press.y) > 0.2;
    if (press && moved && !press.figure && hand().canLift(press.from)) {
      press.figure = board.figure(press.from);
      press.figure?.classList.add("dragged");
      hand().lift(press.from);
    }
    if (press?.figure) board.place(press.figure, { x: x - 0.5, y: y - 0.5 });
    hand().point(square);
  });
  element.addEventListener("pointerup", (event) => {
    if (!press) return;
    const { from, figure } = press;
    const { square } = locate(event);
    press = null;
    if (figure) {
      hand()
        .drop(from, square)
        .finally(() => letGo(figure));
    } else if (square === from) {
      hand().tap(from);
    }
  });
  element.addEventListener("pointercancel", () => {
    if (press?.figure) letGo(press.figure);
    press = null;
  });
  element.addEventListener("pointerleave", () => hand().point(null));
}

/**
 * While a square has the focus, the arrows move it, and Enter or Space taps.
 * @param {Board} board
 * @param {() => Hand} hand
 */
export function followKeys(board, hand) {
  board.element.addEventListener("keydown", (event) => {
    const cell = event.target;
    if (!(cell instanceof HTMLElement) || !cell.dataset.square) return;
    if (event.key in steps) {
      const { x, y } = placeOf(cell.dataset.square, board.flipped);
      const [right, down] = steps[event.key];
      const square = squareAt(x + right, y + down, board.flipped) ?? cell.dataset.square;
      cell.tabIndex = -1;
      board.cell(square).tabIndex = 0;
      board.cell(square).focus();
      hand().point(square);
    } else if (event.key === "Enter" || event.key === " ") {
      hand().tap(cell.dataset.square);
    } else if (event.key === "Escape") {
      cell.blur();
    } else {
      return;
    }
    event.preventDefault();
  });
}
