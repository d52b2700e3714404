/** @import {Reviewer} from "./reviewer.js" */
/** @import {Session} from "./session.js" */
/** @import {Review, Side} from "./types.js" */
import { byId, find, html, link, onClick, pieceIcon } from "./dom.js";
import { capital, counted, otherSide, percent, turnNumber } from "./words.js";

const faults = [
  ["inaccuracy", "inaccuracies"],
  ["mistake", "mistakes"],
  ["blunder", "blunders"],
];

/**
 * The review's button, its counts of faults, and its word on the move just played.
 * @param {Session} session
 * @param {Reviewer} reviewer
 */
export function showReview(session, reviewer) {
  const button = find("review-start", HTMLButtonElement);

  /**
   * Each count leads to the next move of its kind.
   * @param {Review} report
   * @param {Side} side
   */
  const summary = (report, side) => {
    const counts = faults.map(([fault, plural]) => {
      const found = report.moves.filter((move) => move.side === side && move.fault === fault);
      const text = counted(found.length, fault, plural);
      if (found.length === 0) return html("span", {}, text);
      const next = () => found.find((move) => move.ply > session.node.ply) ?? found[0];
      return link(text, () => session.goToPly(next().ply), fault);
    });
    const { accuracy } = report.summary[side];
    const name = html("b", { title: `${capital(side)}’s accuracy` }, pieceIcon(side));
    name.append(typeof accuracy === "number" ? percent(accuracy) : capital(side));
    return [name, ...counts];
  };

  /** @param {Review} report */
  const remark = (report) => {
    const { node } = session;
    const judged = session.game.judgements().get(node);
    if (judged?.fault) {
      const { parent } = node;
      const showBest = () => {
        parent?.reach(judged.best_pv);
        session.announce("tree");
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
      () => session.goToPly(turn.ply),
      "turning",
    );
    const { game } = session;
    const lost = game.result === otherSide(turn.side) && game.played() === game.root.end();
    return [
      `${capital(turn.side)} ${lost ? "lost the game" : "fell well behind"} with `,
      move,
      ".",
    ];
  };

  onClick("review-start", () => (reviewer.running() ? reviewer.stop() : reviewer.start()));
  session.on(["tree", "review"], () => {
    const { game, exercise } = session;
    const running = reviewer.running() !== undefined;
    button.disabled = !running && (!game.root.next() || exercise !== null || game.isReviewed());
    button.textContent = running ? "Stop" : game.isReviewed() ? "Reviewed" : "Review the game";
    button.classList.toggle("primary", !running);

    const report = game.review()?.report;
    byId("review").hidden = !report;
    if (!report) return;
    byId("review-summary").replaceChildren(
      ...summary(report, "white"),
      ...summary(report, "black"),
    );
    byId("review-learn").hidden = !report.complete || !report.moves.some(({ fault }) => fault);
  });
  session.on(["tree", "review", "position"], () => {
    const report = session.game.review()?.report;
    if (report) byId("review-remark").replaceChildren(...remark(report));
  });
}
