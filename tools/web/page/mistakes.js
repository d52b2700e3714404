/** @import {Task} from "./exercise.js" */
/** @import {Session} from "./session.js" */
/** @import {MoveReview, Review} from "./types.js" */
import { Exercise } from "./exercise.js";
import { capital, percent, turnNumber } from "./words.js";

/** A smaller loss is a fault only if it changes a proof. */
const leastFault = 0.05;

/**
 * @param {Session} session
 * @param {string[]} line The game's.
 * @param {MoveReview} judged
 * @returns {Task}
 */
function taskOf(session, line, judged) {
  const { ply, side, move, best } = judged;
  const { rules, start } = session.game;
  const { review_visits, max_visits } = session.setup;
  const path = line.slice(0, ply - 1);
  return {
    rules,
    start,
    path,
    prompt: `${capital(side)} played ${turnNumber(ply)} ${move}. Find a better move.`,
    answer: judged.best_pv,
    played: move,
    judge([tried]) {
      if (tried === best) return { right: true, remark: `Right: ${best} is the best.` };
      if (tried === move) return { right: false, remark: "That is what was played. Try again." };
      /** @param {Review} review Of the move that was tried. */
      const rule = ({ complete, moves }) => {
        if (!complete) return null;
        const { fault, loss } = moves[0];
        if (!fault) {
          return { right: true, remark: `${tried} is good too. The engine chose ${best}.` };
        }
        const cost = loss < leastFault ? "is not as sure" : `gives away ${percent(loss)}`;
        return { right: false, remark: `${tried} ${cost}. Try again.` };
      };
      const visits = Math.min(review_visits, max_visits);
      const query = { ...session.query(), visits, inherited: path.length || null };
      return { route: "review", query, rule };
    },
  };
}

/**
 * Sets the faults of the main line's review as tasks: the user's own, in a game against the engine.
 * @param {Session} session
 */
export function startMistakes(session) {
  const review = session.game.review();
  if (!review) return;
  const own = session.game.userSide();
  const faults = review.report.moves.filter(({ fault, side }) => fault && side === (own ?? side));
  const exercise = new Exercise(session, "Mistake");
  exercise.tasks = faults.map((judged) => taskOf(session, review.line, judged));
  if (faults.length === 0) exercise.lack = "You made none.";
  return exercise.set(0);
}
