/** @import {Task} from "./exercise.js" */
/** @import {Session} from "./session.js" */
/** @import {Puzzle, PuzzleReport, Solution} from "./types.js" */
import { Exercise } from "./exercise.js";
import { recall, remember } from "./memory.js";
import { capital, counted, movesIn } from "./words.js";

const solvedKey = "tablut-solved";
const solvedKept = 2000;
const puzzlesAhead = 3;

/** @returns {string[]} */
const solvedBefore = () => recall(localStorage, solvedKey) ?? [];

/**
 * After the first move, any that still wins in time is right.
 * @param {Session} session
 * @param {Puzzle} puzzle
 * @returns {Task}
 */
function taskOf(session, { rules, position, plies, line }) {
  const side = position.endsWith("w") ? "white" : "black";
  const moves = counted(movesIn(plies), "move");
  return {
    rules,
    start: position,
    path: [],
    prompt: `${capital(side)} to play, and win in ${moves}.`,
    answer: line,
    solved: () =>
      remember(localStorage, solvedKey, [...solvedBefore(), position].slice(-solvedKept)),
    judge(tried) {
      const left = plies - tried.length;
      const solved = { right: true, remark: `Solved. ${session.position?.ending ?? ""}` };
      const wrong = {
        right: false,
        remark: `${tried.at(-1)} does not win in ${moves}. Try again.`,
      };
      if (session.position?.result === side) return solved;
      if (session.position?.result || left === 0) return wrong;
      /** @param {Solution} solution */
      const rule = ({ winner, line }) => {
        if (winner !== side) return wrong;
        return line.length === 1 ? solved : { right: true, remark: "Good. Go on.", reply: line[0] };
      };
      return { route: "solve", query: { ...session.query(), plies: left }, rule };
    },
  };
}

/**
 * Sets the puzzles that have not been solved yet, from the games under the rules in force.
 * @param {Session} session
 */
export async function startPuzzles(session) {
  const exercise = new Exercise(session, "Puzzle");
  const { rules } = exercise.before.game;
  const seen = new Set(solvedBefore());
  let searched = 0;
  let total = Number.POSITIVE_INFINITY;

  /** @param {PuzzleReport} report */
  const take = async (report) => {
    const waiting = !exercise.task();
    for (const puzzle of report.puzzles) {
      if (!seen.has(puzzle.position)) exercise.tasks.push(taskOf(session, puzzle));
      seen.add(puzzle.position);
    }
    ({ searched, games: total } = report);
    exercise.lack =
      searched < total
        ? `Looking for one: ${searched} of ${counted(total, "game")} searched.`
        : `There is no new one in your ${counted(total, "game")} under ${rules}. Play or import more.`;
    if (session.exercise !== exercise) return;
    if (waiting && exercise.task()) await exercise.set(exercise.index);
    session.announce("engine");
  };
  exercise.lack = "Looking for one…";
  exercise.supply = () => {
    if (searched >= total || exercise.tasks.length > exercise.index + puzzlesAhead) return null;
    const query = { rules, model: session.options.model, skip: searched || null };
    return { route: "puzzles", query, key: "", subject: exercise, activity: "Searching…", take };
  };
  await exercise.set(0);
}
