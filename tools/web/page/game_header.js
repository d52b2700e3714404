/** @import {Session} from "./session.js" */
import { ask } from "./api.js";
import { byId, find, html, onClick, pieceIcon } from "./dom.js";
import { emptyRecord, snapshotOf } from "./session.js";
import { errorText } from "./words.js";

/**
 * Keeps the game if all its moves are legal under the new rules, and else begins another.
 * @param {Session} session
 * @param {string} rules
 */
async function changeRules(session, rules) {
  const { record, path, draft } = session.snapshot();
  const changed = { ...record, rules, result: null };
  try {
    await ask("export", changed);
    await session.replace({ ...snapshotOf(changed, path), draft }, `The rules are now ${rules}.`);
  } catch (error) {
    const message = `Began a new game, since this one does not fit ${rules}. ${errorText(error)}.`;
    await session.replace({ ...snapshotOf(emptyRecord(rules)), draft }, message);
  }
}

/**
 * The choice of rules and model, and who played the game.
 * @param {Session} session
 */
export function showGameHeader(session) {
  const { presets, models } = session.setup;
  const rules = find("rules", HTMLSelectElement);
  const model = find("model", HTMLSelectElement);
  const known = new Set([...presets, session.setup.rules]);
  model.append(...models.map((name) => new Option(name, name)));
  model.addEventListener("change", () => session.choose({ model: model.value }));
  rules.addEventListener("change", () => changeRules(session, rules.value));
  onClick("new", () =>
    session.replace(snapshotOf(emptyRecord(session.game.rules)), "Began a new game."),
  );

  session.on(["options"], () => {
    known.add(session.game.rules);
    if (rules.length !== known.size) {
      rules.replaceChildren(...[...known].map((name) => new Option(name, name)));
    }
    rules.value = session.game.rules;
    model.value = session.options.model;

    const tags = new Map(session.game.tags);
    const players = /** @type {const} */ ([
      ["white", tags.get("defenders")],
      ["black", tags.get("attackers")],
    ]).flatMap(([side, name]) => (name ? [html("b", {}, pieceIcon(side), name)] : []));
    const about = ["event", "date", "termination"].flatMap((name) => tags.get(name) || []);
    const small = about.length > 0 ? [html("small", {}, about.join(" · "))] : [];
    byId("players").replaceChildren(...players, ...small);
  });
}
