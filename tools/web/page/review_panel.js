/** @import {Engine} from "./engine.js" */
/** @import {Session} from "./session.js" */
/** @import {Review, Side} from "./types.js" */
import { byId, find, html, onClick, pieceIcon } from "./dom.js";
import { capital, percent, turnNumber } from "./words.js";

const faults = [
  ["inaccuracy", "inaccuracies"],
  ["mistake", "mistakes"],
  ["blunder", "blunders"],
];

/**
 * @param {string} text
 * @param {() => unknown} act
 */
function link(text, act, kind = "") {
  const button = html("button", { type: "button", class: `link ${kind}` }, text);
  button.addEventListener("click", act);
  return button;
}

/**
 * The review's button, its counts of faults, and its word on the move just played.
 * @param {Session} session
 * @param {Engine} engine
 */
export function showReview(session, engine) {
  const button = find("review-start", HTMLButtonElement);

  /**
   * Each count leads to the next move of its kind.
   * @param {Review} report
   * @param {Side} side
   */
  const summary = (report, side) => {
    const counts = faults.map(([fault, plural]) => {
      const found = report.moves.filter((move) => move.side === side && move.fault === fault);
      const text = `${found.length} ${found.length === 1 ? fault : plural}`;
      if (found.length === 0) return html("span", {}, text);
      const next = () => found.find((move) => move.ply > session.node.ply) ?? found[0];
      return link(text, () => session.goToReviewed(next().ply), fault);
    });
    return [html("b", {}, pieceIcon(side), capital(side)), ...counts];
  };

  /** @param {Review} report */
  const remark = (report) => {
    const { node } = session;
    const judged = session.judgements().get(node);
    if (judged?.fault) {
      const { parent } = node;
      const showBest = () => {
        session.edit(() => parent?.reach(judged.best_pv));
        return session.go(parent?.child(judged.best));
      };
      return [
        html("b", { class: judged.fault }, capital(judged.fault)),
        `: ${node.move} gave away ${percent(judged.loss)}. Best was `,
        link(judged.best, showBest),
        ".",
      ];
    }
    const turn = report.moves.find((move) => move.ply === report.turning_point);
    if (!report.complete) return [`${report.moves.length} of ${report.plies} moves reviewed.`];
    if (!turn) return ["No single move decided the game."];
    const move = link(
      `${turnNumber(turn.ply)} ${turn.move}`,
      () => session.goToReviewed(turn.ply),
      "turning",
    );
    return [`${capital(turn.side)} lost the game with `, move, "."];
  };

  onClick("review-start", () => {
    if (engine.running !== "review") return engine.review();
    engine.stop();
    session.announce("review");
  });
  session.on(["tree", "review", "options"], () => {
    const line = session.root.end().moves();
    const reviewing = engine.running === "review";
    const upToDate = session.review?.report.complete && `${session.review.line}` === `${line}`;
    button.disabled = line.length === 0 && !reviewing;
    button.textContent = reviewing ? "Stop" : upToDate ? "Review again" : "Review the game";
    button.classList.toggle("primary", !reviewing && !upToDate);
  });
  session.on(["review"], () => {
    const report = session.review?.report;
    byId("review").hidden = !report;
    if (!report) return;
    byId("review-summary").replaceChildren(
      ...summary(report, "white"),
      ...summary(report, "black"),
    );
  });
  session.on(["review", "position"], () => {
    if (session.review) byId("review-remark").replaceChildren(...remark(session.review.report));
  });
}
