/** @import {Analyst} from "./analyst.js" */
/** @import {Engine} from "./engine.js" */
/** @import {Session} from "./session.js" */
/** @import {Verdict} from "./types.js" */
import { ask } from "./api.js";
import { byId, find, onClick, setText } from "./dom.js";
import { showLines } from "./engine_lines.js";
import { patiently } from "./patience.js";
import { counted, fortText, percent, results, verdictText } from "./words.js";

/**
 * The best that is known of the position on the board.
 * @param {Session} session
 * @returns {Verdict | undefined}
 */
function verdictOf(session) {
  const result = session.position?.result;
  if (result) return { white: 0, draw: 0, black: 0, [result]: 1, proven: null };
  if (session.analysis) return session.analysis;
  return session.game.isLive() ? undefined : session.game.judgements().get(session.node);
}

/** @param {Verdict | undefined} verdict */
function drawChances(verdict) {
  const bar = byId("eval-bar");
  bar.classList.toggle("idle", !verdict);
  bar.ariaLabel = verdict ? verdictText(verdict) : "No evaluation";
  bar.title = bar.ariaLabel;
  for (const result of results) {
    byId(`chance-${result}`).textContent = verdict ? percent(verdict[result]) : "–";
    // Between two positions the bar stays where it was, so that it does not jump.
    if (verdict) bar.style.setProperty(`--${result}`, `${verdict[result]}`);
  }
}

/** @param {Engine} engine */
function activityText({ job, halt, session: { analysis } }) {
  if (halt) return "";
  if (job?.activity) return job.activity;
  if (analysis) return counted(analysis.visits, "visit");
  return job ? "Starting…" : "";
}

/**
 * Names the network, and says how far it can be trusted, whether or not anything is being analysed.
 * @param {Session} session
 */
function showNetwork(session) {
  let asked = "";
  session.on(["game", "options"], async () => {
    const query = { rules: session.game.rules, model: session.options.model };
    const key = JSON.stringify(query);
    if (key === asked) return;
    asked = key;
    /** @type {{model: string, reliability: string, borrowed: boolean} | null} */
    const network = await patiently(
      () => ask("network", query),
      () => key === asked,
    );
    if (!network) return;
    setText("network", `Network: ${network.model}. ${network.reliability}`);
    byId("network").classList.toggle("borrowed", network.borrowed);
  });
}

/**
 * The chances, the evaluation bar and the best lines.
 * @param {Session} session
 * @param {Engine} engine
 * @param {Analyst} analyst
 * @param {(line: string[]) => void} preview
 */
export function showEngine(session, engine, analyst, preview) {
  const toggle = find("analysing", HTMLInputElement);
  toggle.addEventListener("change", () => session.choose({ analysing: toggle.checked }));
  onClick("deeper", () => analyst.deepen());
  onClick("retry", () => engine.retry());
  showLines(session, preview);
  showNetwork(session);

  session.on(["engine", "position", "options"], () => {
    const { position, options, game, analysis, setup } = session;
    if (!position) return;
    toggle.checked = options.analysing;
    byId("eval-bar").classList.toggle("flipped", options.flipped);
    drawChances(verdictOf(session));
    const fort = analysis?.fort ? `; ${fortText(analysis.fort)}` : "";
    setText("status", analysis?.proven ? verdictText(analysis) : position.status + fort);
    setText("activity", activityText(engine));
    byId("engine").classList.toggle("running", engine.job !== null && !engine.halt);
    byId("halt").hidden = !engine.halt;
    setText("halt-text", engine.halt?.text ?? "");
    const isOpen =
      analysis?.stopped === "visits" || (analysis?.stopped === "book" && !analysis.proven);
    const canGoOn = isOpen && analysis.visits < setup.max_visits;
    byId("deeper").hidden = !canGoOn || game.opponent !== null;
  });
}
