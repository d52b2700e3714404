/** @import {Session} from "./session.js" */
/** @import {TreeNode} from "./tree.js" */
import { Game } from "./game.js";
import { notify } from "./notice.js";

/**
 * Takes moves out of the game, goes to the position before them, and offers Undo.
 * @param {Session} session
 * @param {TreeNode[]} nodes They have one parent.
 * @param {string} message
 */
export async function removeMoves(session, nodes, message) {
  const { game } = session;
  const path = session.target.moves();
  const before = game.toEntry();
  for (const node of nodes) game.remove(node);
  const going = session.go(nodes[0].parent);
  session.announce("tree", "review", "game");
  const after = JSON.stringify(game.toEntry());
  await going;
  notify(message, () => {
    // What has been done since then is kept too, as an entry of its own.
    if (JSON.stringify(game.toEntry()) !== after) return session.open(new Game(before), path);
    return session.open(Object.assign(game, new Game(before), { id: game.id }), path);
  });
}
