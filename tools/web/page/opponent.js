/** @import {Engine} from "./engine.js" */
/** @import {Session} from "./session.js" */
import { byId, find, onClick } from "./dom.js";
import { emptyRecord, snapshotOf } from "./session.js";
import { capital } from "./words.js";

/**
 * Starting and ending a game against the engine, with hints and taking back.
 * @param {Session} session
 * @param {Engine} engine
 */
export function offerOpponent(session, engine) {
  const dialog = find("play-dialog", HTMLDialogElement);
  const form = find("play-form", HTMLFormElement);
  const { levels, level } = session.setup;
  const levelChoice = find("play-level", HTMLSelectElement);
  levelChoice.append(...levels.map((name, i) => new Option(`${i + 1}: ${name}`, `${i + 1}`)));
  levelChoice.value = `${level}`;

  onClick("play", () => dialog.showModal());
  form.addEventListener("submit", async () => {
    const fields = new FormData(form);
    const side = fields.get("side") === "white" ? "black" : "white";
    if (fields.get("from") === "start") {
      await session.replace(snapshotOf(emptyRecord(session.game.rules)), "Began a new game.");
    }
    session.opponent = { engine: side, level: Number(fields.get("level")) };
    session.draft = null;
    await engine.play([]);
    session.announce("options");
  });

  onClick("play-hint", () => engine.deepen());
  onClick("play-undo", () => {
    const { node, position, opponent } = session;
    const mine = position?.mover === opponent?.engine ? node : node.parent;
    return session.go(mine?.parent);
  });
  onClick("play-stop", () => {
    session.opponent = null;
    session.announce("options");
  });

  session.on(["options"], () => {
    const { opponent } = session;
    document.body.classList.toggle("playing", opponent !== null);
    if (!opponent) return;
    const name = levels[opponent.level - 1];
    byId("play-text").textContent = `The engine is ${capital(opponent.engine)}, at ${name} level`;
  });
}
