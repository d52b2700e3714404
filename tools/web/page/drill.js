/** @import {Task} from "./exercise.js" */
/** @import {Session} from "./session.js" */
/** @import {Drill, Side} from "./types.js" */
import { ask } from "./api.js";
import { Exercise } from "./exercise.js";
import { capital, turnNumber } from "./words.js";

/**
 * Asks for the book's move at each of a side's turns, from the position on the board, against every
 * good reply.
 * @param {Session} session
 * @param {Side} side
 */
export async function startDrill(session, side) {
  const { rules, start } = session.game;
  /** @type {Drill[]} */
  const drills = await ask("drills", { ...session.query(), side });
  /** @type {(drill: Drill, index: number) => Task} */
  const taskOf = ({ path, right, line }, index) => {
    const after = path.length > 0 ? ` after ${turnNumber(path.length)} ${path.at(-1)}` : "";
    const count = `${index + 1} of ${drills.length}`;
    return {
      rules,
      start,
      path,
      prompt: `What does the book play for ${capital(side)}${after}? This is ${count}.`,
      answer: line,
      judge: ([tried]) =>
        right.includes(tried)
          ? { right: true, remark: `Right: ${tried}.` }
          : { right: false, remark: `The book does not play ${tried}. Try again.` },
    };
  };
  const exercise = new Exercise(session, "Drill");
  exercise.tasks = drills.map(taskOf);
  if (drills.length === 0) exercise.lack = `The book has no move for ${capital(side)} from here.`;
  await exercise.set(0);
}
