/** @import {Session} from "./session.js" */
import { byId, onClick } from "./dom.js";

const tabs = /** @type {const} */ (["moves", "openings", "book"]);

/**
 * The choice of what stands below the engine. In a game or an exercise there are only the moves,
 * since the others would give the answer away.
 * @param {Session} session
 */
export function offerTabs(session) {
  for (const tab of tabs) {
    onClick(`tab-${tab}`, () => {
      session.tab = tab;
      session.announce("options");
    });
  }
  session.on(["game", "options"], () => {
    const shut = session.exercise !== null || session.game.isLive();
    if (shut) session.tab = "moves";
    byId("tab-openings").hidden = shut;
    byId("tab-book").hidden = shut || !session.setup.books;
    for (const tab of tabs) {
      byId(`tab-${tab}`).ariaPressed = `${tab === session.tab}`;
      byId(tab).hidden = tab !== session.tab;
    }
  });
}
