// A library of many games.
import assert from "node:assert/strict";
import {
  beginImport,
  bringIn,
  click,
  isAt,
  pageTest,
  pgnOf,
  press,
  pressAndAnswer,
  says,
  shows,
  until,
} from "./browser.mjs";

const titles = (page) => page.locator("#library-list .title").allTextContents();

async function openGames(page, count) {
  await press(page, "Games");
  await says(page, "#library-dialog[open] #library-count", new RegExp(`^${count} games?$`));
}

pageTest("an import is whole, shows that it works, and is never doubled", async (page, server) => {
  const games = Array.from({ length: 200 }, (_, round) => pgnOf({ Round: round })).join("");
  const held = [];
  await page.route("**/api/library/import", (route) => held.push(route));
  await beginImport(page, games);
  await says(page, "#import-done:disabled", "Importing…");
  const answered = page.waitForResponse("**/api/library/import");
  await (await until(() => held[0], "the request")).continue();
  await answered;
  await page.unroute("**/api/library/import");
  await page.reload();
  await shows(page, "e5, king");

  await bringIn(page, games);
  await says(page, "#notice", "200 of them were in Games already");
  assert.equal((await server.files()).length, 200);
});

pageTest("Review all goes on after a reload, with its table in sight", async (page) => {
  await bringIn(
    page,
    Array.from({ length: 30 }, (_, n) => pgnOf({ White: "Ann", Round: n })).join(""),
  );
  await isAt(page, "d1-d3");
  // The first review is never answered, so that the reload cuts off nothing that follows from one.
  let asked = 0;
  await page.route("**/api/review", (route) => asked++ === 0 || route.continue());
  await openGames(page, 30);
  await press(page, "Review all");
  await says(page, "#library-review", "30 left");
  await until(() => asked > 0, "the first review");
  await page.reload();
  await isAt(page, "d1-d3");

  await openGames(page, 30);
  await says(page, "#player-rows tr", /Ann\d+% \(30\)/);
  const table = await page.locator("#player-rows").boundingBox();
  assert.ok(table.y + table.height < (await page.locator("#library-list").boundingBox()).y);
});

pageTest("Review all passes over a game that the server refuses", async (page) => {
  await bringIn(page, pgnOf({ White: "Ann" }) + pgnOf({ White: "Ann", Round: 2 }));
  await isAt(page, "d1-d3");
  let asked = 0;
  await page.route("**/api/review", (route) =>
    asked++ === 0 ? route.fulfill({ status: 400, json: { error: "no" } }) : route.continue(),
  );
  await openGames(page, 2);
  await press(page, "Review all");
  await says(page, "#player-rows tr", /Ann\d+% \(1\)/);
  await says(page, "#notice", "One game could not be reviewed");
});

pageTest("lists by date and event, finds whole words, and deletes several", async (page) => {
  await bringIn(
    page,
    pgnOf({ White: "Ann", Black: "Jan", Date: "2020.05.01", Event: "Spring Cup" }) +
      pgnOf({ White: "Joanne", Black: "Bo", Date: "2024.01.09", Event: "January Open" }) +
      pgnOf({ White: "Bo", Black: "Åsa", Date: "2022.12.31", Event: "Ann Memorial" }),
  );
  await isAt(page, "d1-d3");
  await openGames(page, 3);
  assert.deepEqual(await titles(page), ["Joanne – Bo", "Bo – Åsa", "Ann – Jan"]);
  await says(page, "#library-list li", "2024.01.09 · January Open");
  await page.locator("#library-order").selectOption("event");
  await says(page, "#library-list li:first-child", "Bo – Åsa");

  for (const [typed, found] of [
    ["ann", ["Bo – Åsa", "Ann – Jan"]],
    ["Jan", ["Ann – Jan"]],
    ["asa 2022", ["Bo – Åsa"]],
    ["", ["Bo – Åsa", "Joanne – Bo", "Ann – Jan"]],
  ]) {
    await page.locator("#library-search").fill(typed);
    assert.deepEqual(await titles(page), found);
  }

  await page.locator("#library-player").selectOption({ label: "Bo" });
  await press(page, "Select all");
  await pressAndAnswer(page, "Delete 2 games", true);
  await says(page, "#library-count", /^1 game$/);
  assert.deepEqual(await titles(page), ["Ann – Jan"]);
});

pageTest(
  "Openings counts games that are alike, and no line that was browsed",
  async (page, server) => {
    await click(page, "e4", "d4");
    await server.holds("e4-d4");
    await bringIn(page, pgnOf({}) + pgnOf({}) + pgnOf({}, "1. e3-b3 d1-d3 0-1"));
    await isAt(page, "d1-d3");
    await page.keyboard.press("Home");
    await press(page, "Openings");
    await says(page, "#opening-rows", /^c5-c2367%\d+%$/);
  },
);
