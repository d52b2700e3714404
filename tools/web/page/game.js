/** @import {Entry, GameRecord, MoveReview, Result, Showing, Side} from "./types.js" */
import { TreeNode } from "./tree.js";
import { resultText, sides } from "./words.js";

/** The tags that name the players. */
export const playerTags = /** @type {const} */ ({ white: "defenders", black: "attackers" });
export const userName = "You";

/**
 * @param {string} rules
 * @param {string | null} start
 * @param {string[]} moves
 * @returns {GameRecord}
 */
export const recordOf = (rules, start = null, moves = []) => ({
  rules,
  start,
  tags: [],
  comment: "",
  moves: moves.map((move) => ({ move, comment: "", variations: [] })),
  result: null,
});

/** One entry of the library: a tree of moves, and all that belongs with it. */
export class Game {
  root = new TreeNode();
  /** @type {string | null} Null until it is first saved. */
  id = null;
  /** An exercise's, which is never saved. */
  scratch = false;

  /** @param {GameRecord & Partial<Entry>} entry */
  constructor(entry) {
    this.rules = entry.rules;
    this.rulesAssumed = entry.rules_assumed;
    this.start = entry.start;
    this.tags = entry.tags;
    this.result = entry.result;
    this.reason = entry.reason ?? null;
    this.reviews = entry.reviews ?? [];
    this.opponent = entry.opponent ?? null;
    this.draft = entry.draft ?? null;
    this.root.comment = entry.comment;
    this.root.addLine(entry.moves);
    const end = this.root.reach(entry.moves.map(({ move }) => move));
    end.closes = this.result !== null && end !== this.root && !entry.continued;
  }

  /** @returns {Entry} */
  toEntry() {
    const { rules, start, tags, result, reason, reviews, opponent, draft, root } = this;
    const moves = root.next()?.toLine() ?? [];
    const continued = result !== null && !root.end().closes;
    const record = { rules, start, tags, comment: root.comment, moves, result, reason };
    const notes = { continued, reviews, opponent, draft, showing: this.#showing() };
    return { ...record, rules_assumed: this.rulesAssumed, ...notes };
  }

  /** Whether there is nothing in it that a person made. */
  isBlank() {
    if (this.draft) return !this.draft.changed;
    return this.root.children.length === 0 && !this.start && !this.root.comment;
  }

  /** Whether a game against the engine is going on. */
  isLive() {
    return this.opponent !== null && this.result === null;
  }

  /** The side that the user played against the engine, if any. */
  userSide() {
    return sides.find((side) => new Map(this.tags).get(playerTags[side]) === userName);
  }

  /**
   * Ends the game at the end of its main line, or with null, takes that back.
   * @param {Result | null} result
   * @param {string | null} reason
   */
  setResult(result, reason = null) {
    const end = this.root.end();
    end.closes = result !== null && end !== this.root;
    this.result = result;
    this.reason = reason;
  }

  /**
   * The result stays the game's, and a comment marks where it came.
   * @param {TreeNode} node
   */
  promote(node) {
    const end = this.root.end();
    const ended = end.closes;
    node.promote();
    if (!ended || !this.result || this.root.end() === end) return;
    const remark = `The game ended here: ${resultText(this.result)}.`;
    if (!end.comment.includes(remark)) end.comment = `${end.comment}\n${remark}`.trim();
    // In a variation it ends its line anyway, unless the user has played on.
    end.closes &&= end.children.length === 0;
  }

  /**
   * Whatever spoke of the moves goes with them.
   * @param {TreeNode} node
   */
  remove(node) {
    const end = this.root.end();
    if (end.closes && end.path().includes(node)) this.setResult(null);
    node.remove();
    this.reviews = this.reviews.filter(({ line }) => this.root.find(line));
  }

  /** The longest review that judges the main line, or the start of it. */
  review() {
    const main = this.root.end().moves();
    return this.reviews
      .filter(({ line }) => line.every((move, index) => move === main[index]))
      .toSorted((a, b) => b.line.length - a.line.length)
      .at(0);
  }

  isReviewed() {
    return this.#showing() !== null && this.review()?.line.length === this.root.end().ply;
  }

  /** What the reviews say of each move. The main line's has the last word. */
  judgements() {
    /** @type {Map<TreeNode, MoveReview>} */
    const found = new Map();
    for (const review of [...this.reviews, this.review()]) {
      const nodes = this.root.find(review?.line ?? [])?.path() ?? [];
      for (const move of review?.report.moves ?? []) found.set(nodes[move.ply - 1], move);
    }
    return found;
  }

  /** @returns {Record<Side, Showing> | null} */
  #showing() {
    const report = this.review()?.report;
    if (!report?.complete || report.summary.white.accuracy === undefined) return null;
    /** @param {Side} side */
    const of = (side) => ({
      accuracy: report.summary[side].accuracy ?? 0,
      moves: report.moves.filter((move) => move.side === side).length,
      worst: report.summary[side].worst.map((ply) => {
        const { move, best, loss } = report.moves[ply - 1];
        return { ply, move, best, loss };
      }),
    });
    return { white: of("white"), black: of("black") };
  }
}
