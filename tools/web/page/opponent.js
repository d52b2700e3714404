/** @import {Analyst} from "./analyst.js" */
/** @import {Job} from "./engine.js" */
/** @import {Session} from "./session.js" */
/** @import {GameRecord, Position, Side} from "./types.js" */
import { ask } from "./api.js";
import { find, onClick, setText } from "./dom.js";
import { Game, inheritedTag, playerTags, recordOf, userName } from "./game.js";
import { notify } from "./notice.js";
import { removeMoves } from "./removal.js";
import { capital, otherSide } from "./words.js";

/**
 * The engine's move, if it is to play at the end of the game.
 * @param {Session} session
 * @returns {Job | null}
 */
export function opponentJob(session) {
  const { game, node, target, position } = session;
  if (!game.isLive() || position?.result || position?.mover !== game.opponent?.engine) return null;
  if (node !== target || node !== game.root.end()) return null;
  return {
    route: "move",
    query: { ...session.query(), level: game.opponent?.level },
    subject: node,
    activity: "Thinking…",
    take: ({ move }) => game.isLive() && session.target === node && session.play([move], node),
  };
}

/**
 * @param {Session} session
 * @param {Side} side The user's.
 * @param {boolean} fromHere
 */
async function begin(session, side, fromHere) {
  const { game, node, options } = session;
  let record = recordOf(game.rules);
  if (fromHere) {
    record = game.draft
      ? recordOf(game.rules, game.draft.text)
      : recordOf(game.rules, game.start, node.moves());
    const moves = record.moves.map(({ move }) => move);
    /** @type {Position} */
    const position = await ask("position", session.query(moves, record));
    if (position.result) throw new Error("The game is over in this position.");
  }
  await session.open(
    gameAgainst(session, record, { engine: otherSide(side), level: options.level }),
  );
}

/**
 * @param {Session} session
 * @param {GameRecord} record
 * @param {{engine: Side, level: number}} opponent
 */
function gameAgainst({ setup }, record, opponent) {
  const { engine, level } = opponent;
  const [date, time] = new Date().toLocaleString("sv").split(" ");
  /** @type {[string, string][]} */
  const tags = [
    [playerTags[otherSide(engine)], userName],
    [playerTags[engine], `Tablut, level ${level} (${setup.levels[level - 1]})`],
    ["date", date.replaceAll("-", ".")],
    ["time", time],
  ];
  if (record.moves.length > 0) tags.push([inheritedTag, `${record.moves.length}`]);
  return new Game({ ...record, tags, opponent });
}

/**
 * Takes back a resignation, or else the user's last move and any answer. A game that is over stays
 * as it is, and play goes on in another.
 * @param {Session} session
 */
async function takeBack(session) {
  const { game, node, position } = session;
  if (!game.opponent || !position) return;
  const end = game.played() ?? game.root;
  const enginesTurn =
    (position.mover === game.opponent.engine) === ((end.ply - node.ply) % 2 === 0);
  const mine = enginesTurn ? end : end.parent;
  const from = game.reason === "resignation" ? end : mine?.parent;
  if (!from) return;
  // An earlier try from there was taken back too, so it must not become the game.
  if (game.isLive()) return removeMoves(session, [...from.children], `Took back ${mine?.move}.`);
  const record = recordOf(game.rules, game.start, from.moves());
  await session.open(gameAgainst(session, record, game.opponent));
  notify("This is another game. The one that ended is in Games.", () => session.open(game));
}

/**
 * @param {Session} session
 * @returns {[string, string]} A headline, and a line below it.
 */
function standing({ game, position, analysis, setup, node }) {
  const { opponent, result, reason } = game;
  if (!opponent) return ["", ""];
  if (result) {
    const headline =
      result === "draw" ? "Draw" : result === opponent.engine ? "You lost" : "You won";
    const why = node === game.root.end() ? position?.ending : "";
    return [headline, reason === "resignation" ? "You resigned." : (why ?? "")];
  }
  const hint = analysis?.stopped && analysis.moves[0]?.move;
  const engine = `The engine is ${capital(opponent.engine)}, at ${setup.levels[opponent.level - 1]} level.`;
  const turn = position?.mover === opponent.engine ? "The engine’s move" : "Your move";
  return [node === game.root.end() ? turn : "An earlier position", hint ? `Hint: ${hint}` : engine];
}

/**
 * Starting and ending a game against the engine, with hints and taking back.
 * @param {Session} session
 * @param {Analyst} analyst
 */
export function offerOpponent(session, analyst) {
  const form = find("play-form", HTMLFormElement);
  const level = find("play-level", HTMLSelectElement);
  level.append(
    ...session.setup.levels.map((name, i) => new Option(`${i + 1}: ${name}`, `${i + 1}`)),
  );
  level.addEventListener("change", () => session.choose({ level: Number(level.value) }));
  onClick("play", () => {
    level.value = `${session.options.level}`;
    find("play-dialog", HTMLDialogElement).showModal();
  });
  form.addEventListener("submit", () => {
    const fields = new FormData(form);
    begin(session, /** @type {Side} */ (fields.get("side")), fields.get("from") === "here");
  });

  onClick("play-hint", () => analyst.deepen());
  onClick("play-undo", () => takeBack(session));
  onClick("play-resign", () => {
    const { game } = session;
    game.finish(game.opponent?.engine ?? null, "resignation");
    session.announce("game", "tree");
  });
  onClick("play-stop", () => {
    const { game } = session;
    const isBegun = game.isLive() && game.root.end().ply > game.inherited();
    if (isBegun && !confirm("End this game unfinished, and analyse it?")) return;
    if (game.isLive()) game.finish(null);
    game.opponent = null;
    session.announce("game", "tree");
    session.choose({ analysing: true });
  });

  session.on(["position"], () => {
    const { game, node, position } = session;
    if (!game.isLive() || !position?.result || node !== game.root.end()) return;
    game.finish(position.result, position.reason);
    session.announce("game", "tree");
  });
  session.on(["game", "position", "engine"], () => {
    const { game } = session;
    document.body.classList.toggle("playing", game.opponent !== null);
    const [headline, detail] = standing(session);
    setText("play-headline", headline);
    setText("play-text", detail);
    find("play-hint", HTMLButtonElement).disabled = !game.isLive() || !session.mayMove();
    find("play-resign", HTMLButtonElement).disabled = !game.isLive();
  });
}
