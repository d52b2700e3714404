/** @import {Session} from "./session.js" */
import { find, onClick, setText } from "./dom.js";
import { Game } from "./game.js";
import { startMistakes } from "./mistakes.js";
import { startPuzzles } from "./puzzles.js";

/**
 * Puzzles, learning from mistakes, and the buttons of any exercise.
 * @param {Session} session
 */
export function offerExercises(session) {
  onClick("puzzles", () => startPuzzles(session));
  onClick("review-learn", () => startMistakes(session));
  onClick("exercise-reveal", () => session.exercise?.reveal());
  onClick("exercise-next", () => session.exercise?.set(session.exercise.index + 1));
  onClick("exercise-analyse", () => {
    session.options.analysing = true;
    return session.open(new Game(session.game.toEntry()), session.node.moves());
  });
  onClick("exercise-leave", () => session.exercise?.leave());

  session.on(["game", "engine"], () => {
    const { exercise } = session;
    document.body.classList.toggle("exercising", exercise !== null);
    if (!exercise) return;
    const { title, index, remark, lack, state } = exercise;
    const task = exercise.task();
    setText("exercise-headline", task ? `${title} ${index + 1}` : `${title}s`);
    setText("exercise-text", task ? remark : lack);
    find("exercise-reveal", HTMLButtonElement).disabled = state === "over";
    find("exercise-next", HTMLButtonElement).disabled = !task;
    find("exercise-analyse", HTMLButtonElement).disabled = !task;
  });
}
