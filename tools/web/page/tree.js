/** @import {RecordedMove} from "./types.js" */

/** A position in the tree of moves. Its first child continues its line. */
export class TreeNode {
  /** @type {TreeNode[]} */
  children = [];
  comment = "";
  ply = 0;
  /** The game ended here, so all its children are variations. */
  closes = false;

  /**
   * @param {TreeNode | null} parent
   * @param {string} move
   */
  constructor(parent = null, move = "") {
    this.parent = parent;
    this.move = move;
    if (parent) this.ply = parent.ply + 1;
  }

  /** @param {string} move */
  child(move) {
    return this.children.find((child) => child.move === move);
  }

  /**
   * The node after these moves, which are added where they are new.
   * @param {string[]} moves
   */
  reach(moves) {
    /** @type {TreeNode} */
    let node = this;
    for (const move of moves) {
      if (!node.child(move)) node.children.push(new TreeNode(node, move));
      node = node.child(move) ?? node;
    }
    return node;
  }

  /**
   * The node after these moves, if the tree has them all.
   * @param {string[]} moves
   */
  find(moves) {
    /** @type {TreeNode | undefined} */
    let node = this;
    for (const move of moves) node = node?.child(move);
    return node;
  }

  /** The nodes from the first move to this one. */
  path() {
    const nodes = [];
    for (let node = /** @type {TreeNode} */ (this); node.parent; node = node.parent) {
      nodes.push(node);
    }
    return nodes.reverse();
  }

  moves() {
    return this.path().map((node) => node.move);
  }

  /** The move that continues this one's line. */
  next() {
    return this.closes ? undefined : this.children[0];
  }

  /** The last node of this one's line. */
  end() {
    /** @type {TreeNode} */
    let node = this;
    for (let next = node.next(); next; next = node.next()) node = next;
    return node;
  }

  /** This node and the other moves from its parent. */
  siblings() {
    return this.parent?.children ?? [this];
  }

  /** The node at which this one's line branched off, unless it is on the main line. */
  branch() {
    return this.path().findLast((node) => node.parent?.next() !== node);
  }

  /** Makes the moves that lead here the main line. */
  promote() {
    for (const node of this.path()) {
      node.remove();
      node.siblings().unshift(node);
      if (node.parent) node.parent.closes = false;
    }
  }

  remove() {
    this.siblings().splice(this.siblings().indexOf(this), 1);
  }

  /** @param {RecordedMove[]} line Played from here. */
  addLine(line) {
    /** @type {TreeNode} */
    let node = this;
    for (const { move, comment, variations } of line) {
      const next = node.reach([move]);
      next.comment = [next.comment, comment].filter(Boolean).join("\n");
      for (const variation of variations) node.addLine(variation);
      node = next;
    }
  }

  /**
   * The line that begins with this node's move.
   * @param {(node: TreeNode) => TreeNode | undefined} onward Gives the move that continues a line.
   * @returns {RecordedMove[]}
   */
  toLine(onward) {
    const line = [];
    /** @type {TreeNode | undefined} */
    let node = this;
    for (; node; node = onward(node)) {
      const { move, comment, parent, children } = node;
      const others = parent && onward(parent) === node ? node.siblings() : [];
      const variations = others.filter((one) => one !== node).map((one) => one.toLine(onward));
      // A record can go on past its end only in a variation that repeats the last move.
      for (const child of onward(node) ? [] : children) {
        variations.push([{ move, comment: "", variations: [] }, ...child.toLine(onward)]);
      }
      line.push({ move, comment, variations });
    }
    return line;
  }
}
