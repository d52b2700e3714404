/** @import {Session} from "./session.js" */
/** @import {RuleBook} from "./types.js" */
import { ask } from "./api.js";
import { byId, find, html, onClick, pictureUrl, setText } from "./dom.js";
import { Game, recordOf } from "./game.js";
import { notify } from "./notice.js";
import { counted, errorText } from "./words.js";

/**
 * Opens another entry, which has the same moves if they are all legal under the new rules. Nobody
 * played them so, and it has no players and no result.
 * @param {Session} session
 * @param {string} rules
 */
async function changeRules(session, rules) {
  const { game, node } = session;
  const { start, comment, moves, shown, draft } = game.toEntry();
  const record = game.scratch
    ? recordOf(rules)
    : { ...recordOf(rules, start), comment, moves, shown };
  try {
    await ask("export", record);
  } catch (error) {
    await session.open(new Game(recordOf(rules)));
    notify(`Your game does not fit ${rules}, and is in Games. ${errorText(error)}.`);
    return;
  }
  await session.open(new Game({ ...record, draft }), node.moves());
}

/**
 * @param {RuleBook["topics"][number]} shown
 * @param {string} [otherwise] What the rules in force say, if that is different.
 */
function section({ topic, text, examples }, otherwise) {
  const figures = examples.map(({ svg, caption }) =>
    html(
      "figure",
      {},
      html("img", { src: pictureUrl(svg), alt: "" }),
      html("figcaption", {}, caption),
    ),
  );
  return html(
    "section",
    { class: otherwise ? "differs" : "" },
    html("h3", {}, topic),
    html("p", {}, text),
    otherwise ? html("p", { class: "otherwise" }, otherwise) : "",
    html("div", { class: "examples" }, ...figures),
  );
}

/**
 * The rules in force, and any others beside them. Looking changes nothing.
 * @param {Session} session
 */
export function offerRules(session) {
  const dialog = find("rules-dialog", HTMLDialogElement);
  const choice = find("rules-choice", HTMLSelectElement);
  const known = new Set([...session.setup.presets, session.setup.rules]);

  const draw = async () => {
    const { rules } = session.game;
    const chosen = choice.value;
    /** @type {RuleBook[]} */
    const [own, shown] = await Promise.all(
      [rules, chosen].map((name) => ask("rules", { rules: name })),
    );
    if (chosen !== choice.value) return;
    const sections = shown.topics.map((topic, index) => {
      const { text } = own.topics[index];
      return section(topic, text === topic.text ? undefined : `Under ${rules}: ${text}`);
    });
    const differing = sections.filter((one) => one.className === "differs");
    const against = `They differ from ${rules} in ${counted(differing.length, "way")}, shown first.`;
    setText(
      "rules-summary",
      `${shown.summary} ${chosen === rules ? "They are in force." : against}`,
    );
    const aim = section({ topic: "The aim", text: shown.aim, examples: [] });
    byId("rules-book").replaceChildren(aim, ...new Set([...differing, ...sections]));
    byId("rules-book").scrollTop = 0;
    find("rules-use", HTMLButtonElement).disabled = chosen === rules;
  };

  onClick("rules", async () => {
    choice.replaceChildren(...[...known].map((name) => new Option(name, name)));
    choice.value = session.game.rules;
    await draw();
    dialog.showModal();
  });
  choice.addEventListener("change", draw);
  onClick("rules-use", () => {
    dialog.close();
    return changeRules(session, choice.value);
  });
  session.on(["game"], () => {
    known.add(session.game.rules);
    setText("rules-name", session.game.rules);
  });
}
