/** @import {Piece, Pieces} from "./types.js" */
import { html, pieceIcon, svg } from "./dom.js";
import { placeOf, size, squareAt } from "./squares.js";

/** @typedef {{move: string, kind: string, weight: number}} Arrow `weight` is from 0 to 1. */

/** @type {Record<Piece, string>} */
const pieceNames = { white: "white guard", black: "black soldier", king: "king" };

/** Draws squares, pieces, marks and arrows, as it is told. */
export class Board {
  flipped = false;
  /** @type {Pieces} */
  pieces = {};
  /** @type {HTMLElement[]} From the top left. */
  #cells = [];
  /** @type {Map<string, HTMLElement>} */
  #figures = new Map();
  #figureLayer = html("div", { class: "figures", "aria-hidden": "true" });
  #arrowLayer = svg("svg", { class: "arrows", viewBox: "0 0 9 9", "aria-hidden": "true" });

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    const grid = html("div", { class: "cells", role: "grid", "aria-label": "Board" });
    for (let y = 0; y < size; y++) {
      const row = Array.from({ length: size }, () =>
        html("div", { role: "gridcell", tabindex: -1 }),
      );
      this.#cells.push(...row);
      grid.append(html("div", { role: "row" }, ...row));
    }
    this.#cells[(size * size - 1) / 2].tabIndex = 0;
    element.append(grid, this.#figureLayer, this.#arrowLayer);
  }

  /** @param {string} square */
  cell(square) {
    const { x, y } = placeOf(square, this.flipped);
    return this.#cells[y * size + x];
  }

  /** @param {string} square */
  figure(square) {
    return this.#figures.get(square);
  }

  /**
   * A piece that has left one square slides to where one of its kind has appeared.
   * @param {Pieces} pieces
   * @param {boolean} flipped
   */
  setPieces(pieces, flipped) {
    const before = this.pieces;
    const leaving = [...this.#figures].filter(([square]) => before[square] !== pieces[square]);
    for (const [square] of leaving) this.#figures.delete(square);
    this.pieces = pieces;
    this.flipped = flipped;
    for (const [square, piece] of Object.entries(pieces)) {
      let figure = this.#figures.get(square);
      if (!figure) {
        const index = leaving.findIndex(([from]) => before[from] === piece);
        figure =
          index < 0
            ? this.#figureLayer.appendChild(html("div", { class: "figure" }, pieceIcon(piece)))
            : leaving.splice(index, 1)[0][1];
        this.#figures.set(square, figure);
      }
      this.place(figure, placeOf(square, flipped));
    }
    for (const [, figure] of leaving) {
      figure.animate({ opacity: 0 }, 180).finished.then(() => figure.remove());
    }
    this.#labelCells();
  }

  /**
   * @param {HTMLElement} figure
   * @param {{x: number, y: number}} place
   */
  place(figure, { x, y }) {
    figure.style.translate = `${100 * x}% ${100 * y}%`;
  }

  /** @param {Record<string, string[]>} marks The squares that get each class. */
  setMarks(marks) {
    for (const cell of this.#cells) cell.className = "";
    for (const [mark, squares] of Object.entries(marks)) {
      for (const square of squares) this.cell(square).classList.add(mark);
    }
    for (const cell of this.#cells) cell.ariaSelected = `${cell.classList.contains("selected")}`;
  }

  /**
   * @param {Arrow[]} arrows The first is drawn on top.
   * @param {string[][]} routes Each is one piece's moves.
   */
  setArrows(arrows, routes = []) {
    this.#arrowLayer.replaceChildren(
      ...routes.map((route) => this.#route(route)),
      ...arrows.map((arrow) => this.#arrow(arrow)).reverse(),
    );
  }

  /** @param {string[]} moves */
  #route(moves) {
    const squares = [moves[0].split("-")[0], ...moves.map((move) => move.split("-")[1])];
    const places = squares.map((square) => placeOf(square, this.flipped));
    const points = places.map(({ x, y }) => `${x + 0.5},${y + 0.5}`).join(" ");
    return svg("polyline", { class: "route", points });
  }

  /** @param {Arrow} arrow */
  #arrow({ move, kind, weight }) {
    const [from, to] = move.split("-").map((square) => placeOf(square, this.flipped));
    const tip = Math.hypot(to.x - from.x, to.y - from.y) + 0.1;
    const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
    const shaft = 0.035 + 0.06 * weight;
    const wing = 0.1 + 1.7 * shaft;
    const neck = tip - 1.5 * wing;
    return svg("path", {
      class: kind,
      d: `M.3 ${-shaft}H${neck}V${-wing}L${tip} 0L${neck} ${wing}V${shaft}H.3z`,
      transform: `translate(${from.x + 0.5} ${from.y + 0.5}) rotate(${angle})`,
    });
  }

  #labelCells() {
    this.#cells.forEach((cell, index) => {
      const square = squareAt(index % size, Math.floor(index / size), this.flipped) ?? "";
      cell.dataset.square = square;
      cell.ariaLabel = [square, pieceNames[this.pieces[square]]].filter(Boolean).join(", ");
      const labels = [];
      if (index % size === 0) labels.push(html("span", { class: "rank" }, square[1]));
      if (index >= size * (size - 1)) labels.push(html("span", { class: "file" }, square[0]));
      cell.replaceChildren(...labels);
    });
  }
}
