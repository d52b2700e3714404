/** @import {Entry, GameRecord, MoveReview, Result} from "./types.js" */
import { TreeNode } from "./tree.js";
import { sides } from "./words.js";

/** The tags that name the players. */
export const playerTags = /** @type {const} */ ({ white: "defenders", black: "attackers" });
export const userName = "You";
export const inheritedTag = "inherited";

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
  /** @type {TreeNode | null} Where the game was over, if somebody played it. */
  ending = null;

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
    this.repeat = entry.repeat ?? 0;
    this.root.comment = entry.comment;
    this.root.addLine(entry.moves);
    if (entry.played && !this.isLive()) this.ending = this.root.find(entry.played) ?? null;
    this.promote(this.root.reach(entry.shown ?? entry.moves.map(({ move }) => move)));
  }

  /**
   * Its main line is the game as it was played, whatever line is shown.
   * @returns {Entry}
   */
  toEntry() {
    const { rules, start, tags, result, reason, reviews, opponent, draft, repeat, root } = this;
    const end = this.played();
    const path = end?.path() ?? [];
    /** @param {TreeNode} node */
    const onward = (node) =>
      end && (node === root || node === path[node.ply - 1]) ? path[node.ply] : node.children[0];
    const moves = onward(root)?.toLine(onward) ?? [];
    const record = { rules, start, tags, comment: root.comment, moves, result, reason };
    const shown = end && end !== root.end() ? root.end().moves() : null;
    const notes = { played: end?.moves() ?? null, shown, repeat, reviews, opponent, draft };
    return { ...record, rules_assumed: this.rulesAssumed, ...notes };
  }

  /** The last move of the game as it was played, unless the moves were only looked at. */
  played() {
    const end = this.isLive() ? this.root.end() : this.ending;
    return end?.parent ? end : null;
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

  /** So many first moves were on the board when the players took over. */
  inherited() {
    const tag = this.tags.find(([name]) => name.toLowerCase() === inheritedTag);
    const plies = Number.parseInt(tag?.[1] ?? "", 10) || 0;
    return Math.max(0, Math.min(plies, (this.played() ?? this.root.end()).ply));
  }

  /** @param {TreeNode | undefined} node Where a live game leaves the moves that it had, if it does. */
  #departAt(node) {
    if (!node || !this.isLive() || node.ply > this.inherited()) return;
    this.tags = this.tags.filter(([name]) => name.toLowerCase() !== inheritedTag);
    if (node.ply > 1) this.tags.push([inheritedTag, `${node.ply - 1}`]);
  }

  /**
   * Ends a game against the engine where it stands.
   * @param {Result | null} result Null leaves it unfinished, and sends the engine away.
   * @param {string | null} reason
   */
  finish(result, reason = null) {
    Object.assign(this, { result, reason, ending: this.root.end() });
    if (!result) this.opponent = null;
    this.promote(this.root.end());
  }

  /**
   * Shows the line to this node as the main one.
   * @param {TreeNode} node
   */
  promote(node) {
    this.#departAt(node.path().find((step) => step.parent?.next() !== step));
    node.promote();
    const end = this.ending;
    if (!end?.parent) return;
    end.closes = !end.branch() && !node.parent?.path().includes(end);
  }

  /**
   * Whatever spoke of the moves goes with them. A game that is cut short is no longer as played.
   * @param {TreeNode} node
   */
  remove(node) {
    if (this.ending?.path().includes(node)) {
      Object.assign(this, { result: null, reason: null, ending: null, opponent: null });
    }
    if (!node.branch()) this.#departAt(node);
    node.remove();
    this.promote(this.root.end());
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
    const review = this.review();
    const hasAccuracy = review?.report.summary.white.accuracy !== undefined;
    return hasAccuracy && review.report.complete && review.line.length === this.root.end().ply;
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
}
