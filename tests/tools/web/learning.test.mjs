// Playing the engine, and what the page offers for getting better.
import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import {
  beginGame,
  bringIn,
  click,
  exported,
  isAt,
  isAtPly,
  lostGame,
  mainLine,
  pageTest,
  press,
  resignedGame,
  review,
  says,
  shows,
  until,
} from "./browser.mjs";

/** Only e2-f2 wins in two moves. */
const missedWin = '[FEN "/9/4t4/3tt1t2/3t1K1t1/t4tt1t/2t1t4/5t3/9/9/ b"]\n1... a5-a6';

pageTest("plays the engine, with hints and a move taken back", async (page) => {
  await beginGame(page);
  await says(page, "#play-text", "The engine is Black");
  await click(page, "e3", "b3");
  await isAtPly(page, 2);
  assert.equal(await page.locator(".arrows .best").count(), 0);
  const { x, y, width, height } = await page.locator("#play-hint").boundingBox();
  for (const _ of [1, 2]) {
    await page.mouse.click(x + width / 2, y + height / 2);
    await says(page, "#play-text", /Hint: \w\d-/);
  }
  assert.deepEqual(await page.locator("#play-hint").boundingBox(), { x, y, width, height });
  assert.equal((await mainLine(page)).length, 2);

  await press(page, "Take back");
  await shows(page, "e3, white guard");
  assert.doesNotMatch(await exported(page, "otg"), /e3-b3/);
  await click(page, "e7", "h7");
  await isAtPly(page, 2);
  assert.equal((await mainLine(page))[0], "e7-h7");
});

pageTest("lines that come under a resting pointer take no click", async (page) => {
  await beginGame(page);
  await page.locator("#play-stop").click({ position: { x: 3, y: 15 } });
  await says(page, "#activity", "2,000 visits");
  await page.locator("#lines button").first().dispatchEvent("click", { detail: 1 });
  await page.locator("#lines li:nth-child(2) button").first().click();
  await isAtPly(page, 1);
  assert.equal(await page.locator("#moves .move").count(), 1);
});

pageTest("resigns, names the players, and keeps the level", async (page) => {
  await press(page, "Play the engine");
  await page.locator("#play-level").selectOption("2");
  await page.keyboard.press("Escape");
  await page.reload();
  await shows(page, "e5, king");
  await beginGame(page, "Black");
  await isAtPly(page, 1);
  await press(page, "Resign");
  await says(page, "#opponent", "You lost You resigned.");
  const otg = await exported(page, "otg");
  for (const tag of [
    "attackers:You",
    "defenders:Tablut, level 2 (casual)",
    "termination:resignation",
    "result:-1",
  ]) {
    assert.ok(otg.includes(`[${tag}]`), tag);
  }
});

pageTest("says who won, and why", async (page) => {
  await bringIn(page, "/9/9/1Tt6/9/9/3T5/6K2/9/8t/ w");
  await shows(page, "g7, king");
  await beginGame(page, "This position");
  await click(page, "g7", "g9");
  await says(page, "#opponent", "You won The king reached the edge.");
});

pageTest("offers Retry when the engine fails, and keeps Export up to date", async (page) => {
  await beginGame(page);
  await page.route("**/api/move", (route) =>
    route.fulfill({ status: 500, json: { error: "it broke" } }),
  );
  await click(page, "e3", "b3");
  await says(page, "#halt", "It broke");
  await page.unroute("**/api/move");
  const held = [];
  await page.route("**/api/move", (route) => held.push(route));
  await press(page, "Retry");
  await press(page, "Export");
  await page.locator("#export-dialog").waitFor();
  await (await until(() => held[0], "the request")).continue();
  await until(
    async () => /e3-b3 \w\d-/.test(await page.locator("#export-moves").inputValue()),
    "the answer",
  );
});

pageTest("reviews many games, and ranks their players", async (page) => {
  const game = (white, black, moves) =>
    `[Variant "brainking"]\n[White "${white}"]\n[Black "${black}"]\n\n${moves}\n\n`;
  await bringIn(page, game("Ann", "Bo", lostGame.slice(11)) + game("bo", "Cy", "1. e3-b3 d1-d3 *"));
  await says(page, "#notice", "first of 2 games");
  await press(page, "Games");
  await press(page, "Review all");
  await says(page, "#player-rows tr", /Bo\d+% \(2\)\d+% \(1\)\d+% \(1\)/i);
  await says(page, "#library-review", "Review all");
  await press(page.locator("#player-rows"), "3… a2-a1");
  await says(page, "#moves .blunder[aria-current]", "a2-a1");
});

pageTest("shows the openings of the library and the server, mirrored", async (page, server) => {
  const file = join(server.folder, "more.txt");
  await writeFile(file, "Rules: brainking\n1. e7-h7 f9-f7 1-0");
  await server.restart(server.port, "--games", file);
  await bringIn(page, resignedGame);
  await isAt(page, "d1-d3");
  await press(page, "New");
  await shows(page, "e3, white guard");
  await press(page, "Openings");
  await says(page, "#opening-rows tr", /^c5-c2250%\d+%$/);
  await press(page, "c5-c2");
  await says(page, "#opening-rows tr", /^a4-c4250%/);
});

pageTest("sets a puzzle from the library", async (page, server) => {
  await bringIn(page, missedWin);
  await isAt(page, "a5-a6");
  await press(page, "Puzzles");
  await says(page, "#exercise-text", "Black to play, and win in 2 moves.");
  await click(page, "a5", "a6");
  await says(page, "#exercise-text", "a5-a6 does not win");
  await click(page, "e2", "f2");
  await says(page, "#exercise-text", "Go on.");

  const start = await exported(page, "position");
  const body = JSON.stringify({ rules: "brainking", start });
  const { legal } = await (
    await fetch(`${server.address}api/position`, { method: "POST", body })
  ).json();
  await click(
    page,
    ...Object.keys(legal)
      .find((move) => legal[move].length > 0)
      .split("-"),
  );
  await says(page, "#exercise-text", "Solved. The king was captured.");
  await press(page, "Puzzles");
  await says(page, "#exercise-text", "There is no new one in your 1 game");
  assert.equal((await server.files()).length, 1);
});

pageTest("replays a review's mistakes", async (page, server) => {
  await bringIn(page, lostGame);
  await review(page);
  const faults = await page.locator("#moves .move abbr").count();
  await press(page, "Learn from your mistakes");
  for (let number = 1; number < faults; number++) {
    await says(page, "#exercise-headline", `Mistake ${number}`);
    await page.locator("#exercise-next").click();
  }
  await says(page, "#exercise-text", "Black played 3… a2-a1.");
  await click(page, "a2", "a1");
  await says(page, "#exercise-text", "That is what was played");
  await click(page, "d9", "c9");
  await says(page, "#exercise-text", /d9-c9 .* Try again/);
  await press(page, "Answer");
  await says(page, "#exercise-text", "The answer is");
  await press(page, "Leave");
  await isAt(page, "e3-a3");
  assert.equal((await server.files()).length, 1);
});
