// A game stays as it was played, and a person's words as they were typed.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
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
  openEntry,
  pageTest,
  pgnOf,
  press,
  pressAndAnswer,
  resignedGame,
  review,
  says,
  shows,
  until,
  useRules,
} from "./browser.mjs";

const nearlyWon = "/9/9/1Tt6/9/9/3T5/6K2/9/8t/ w";

pageTest("Take back leaves a finished game whole, and can be undone", async (page, server) => {
  await bringIn(page, nearlyWon);
  await shows(page, "g7, king");
  await beginGame(page, "This position");
  await click(page, "g7", "g9");
  await says(page, "#opponent", "You won");
  await review(page);

  await press(page, "Take back");
  await says(page, "#play-headline", "Your move");
  await shows(page, "g7, king");
  assert.match(await server.holds("tablut review"), /\[result:-1\][\s\S]*Kg7-g9/);
  await press(page, "Undo");
  await says(page, "#opponent", "You won");
  await says(page, "#review-start", "Reviewed");
});

pageTest("Take back in a live game has Undo, and Analyse asks first", async (page) => {
  await beginGame(page);
  await click(page, "e3", "b3");
  await isAtPly(page, 2);
  await press(page, "Take back");
  await press(page, "Undo");
  await isAtPly(page, 2);

  await pressAndAnswer(page, "Analyse", false);
  await says(page, "#play-headline", "Your move");
  await pressAndAnswer(page, "Analyse", true);
  await page.locator("#opponent").waitFor({ state: "hidden" });
});

pageTest("a promoted line that ends the other way changes no result", async (page) => {
  const won = "e4-b4 a6-a7 2. e3-b3 a7-a8 3. e5-e3 a8-a9 4. e3-i3";
  await bringIn(page, pgnOf({}, `1. e7-f7 (1. ${won}) 1... d1-d3 0-1`));
  await page.locator("#moves .variation .move", { hasText: "e3-i3" }).click();
  await isAt(page, "e3-i3");
  await page.keyboard.press("p");
  await says(page, "#moves .result", "In the game: Black wins");

  assert.match(await exported(page, "pgn"), /\[Result "0-1"\][\s\S]*\n1\. e7-f7 \(/);
  assert.match(await exported(page, "moves"), /1\. e7-f7 d1-d3/);
  await page.keyboard.press("Home");
  await press(page, "Openings");
  await says(page, "#opening-rows tr", /^\w\d-\w\d10%/);
  assert.equal(await page.locator("#opening-rows tr").count(), 1);
});

pageTest("a comment and a review come back from an export as they were", async (page) => {
  const words = "See [1] {or 2} | 3.";
  await bringIn(page, lostGame);
  await review(page);
  await page.keyboard.press("c");
  await page.locator("#comment-text").fill(words);
  await page.keyboard.press("Escape");
  await says(page, "#moves .comment", words);
  const tree = await page.locator("#moves").innerText();

  for (const format of ["otg", "pgn"]) {
    const text = await exported(page, format);
    await press(page, "New");
    await says(page, "#moves", "Move a piece");
    await bringIn(page, text);
    await says(page, "#review-start", "Reviewed");
    assert.equal(await page.locator("#moves").innerText(), tree);
  }

  await bringIn(page, (await exported(page, "otg")).replace("was lost here.", "$& Ouch."));
  await says(page, "#moves .comment", /^Ouch\.$/);
  assert.match(await exported(page, "pgn"), /Ouch/);
});

pageTest("a move while the server is away is made when it is back", async (page, server) => {
  await beginGame(page);
  await server.stop();
  await click(page, "e3", "b3");
  await says(page, "#notice", "will go on when it is back");
  await server.start(server.port);
  await isAtPly(page, 2);

  await bringIn(page, '[FEN "/9/4t4/3tt1t2/3t1K1t1/t4tt1t/2t1t4/5t3/9/9/ b"]\n1... a5-a6');
  await isAt(page, "a5-a6");
  await press(page, "Puzzles");
  await says(page, "#exercise-text", "Black to play");
  await server.stop();
  await click(page, "e2", "f2");
  await server.start(server.port);
  await says(page, "#exercise-text", "Go on.");
});

pageTest("another port opens the same game at the same place", async (page, server) => {
  await bringIn(page, resignedGame);
  await isAt(page, "d1-d3");
  await bringIn(page, lostGame);
  await isAt(page, "e3-a3");
  await openEntry(page, "Ann – Bo");
  await isAt(page, "d1-d3");
  await page.keyboard.press("ArrowLeft");
  const place = () => readFile(join(server.library, ".board/place"), "utf8").catch(() => "");
  await until(async () => (await place()).includes('"path":["e3-b3"]'), "the place");

  await server.restart(0);
  await page.goto(server.address);
  await isAt(page, "e3-b3");
  await says(page, "#players", "Ann");
});

pageTest("a review does not call a drawn game lost", async (page) => {
  await bringIn(page, pgnOf({}, `${lostGame.slice(11).replace("4. e3-a3", "")} 1/2-1/2`));
  await review(page);
  await page.keyboard.press("Home");
  await says(page, "#review-remark", "Black fell well behind with");
});

pageTest("the moves before the user took over are not the user's", async (page) => {
  await bringIn(page, lostGame);
  await isAt(page, "e3-a3");
  await page.keyboard.press("ArrowLeft");
  await isAt(page, "a2-a1");
  await beginGame(page, "Black", "This position");
  await says(page, "#opponent", "You lost");
  await review(page);

  assert.equal(await page.locator("#moves .move abbr").count(), 0);
  await press(page, "Games");
  await says(page, "#player-rows", "Tablut, level");
  assert.doesNotMatch(await page.locator("#player-rows").innerText(), /You/);
});

pageTest("a game that leaves the inherited moves is the user's from there", async (page) => {
  await bringIn(page, resignedGame);
  await isAt(page, "d1-d3");
  await beginGame(page, "This position");
  assert.match(await exported(page, "otg"), /\[inherited:2\]/);
  await page.keyboard.press("Home");
  await shows(page, "e3, white guard");
  await click(page, "e4", "d4");
  await isAtPly(page, 2);
  assert.doesNotMatch(await exported(page, "otg"), /inherited/);
});

pageTest("a review of a continuation leaves the game its own", async (page) => {
  await bringIn(page, resignedGame);
  await review(page);
  await click(page, "e7", "b7");
  await isAt(page, "e7-b7");
  await page.keyboard.press("p");
  await review(page);
  assert.match(await exported(page, "otg"), /tablut review/);
});

pageTest("the same moves under other rules are nobody's game", async (page) => {
  await bringIn(page, resignedGame);
  await isAt(page, "d1-d3");
  await useRules(page, "saami");

  assert.deepEqual(await mainLine(page), ["e3-b3", "d1-d3"]);
  assert.doesNotMatch(await exported(page, "otg"), /Ann|result:1/);
  await page.keyboard.press("Home");
  await press(page, "Openings");
  await says(page, "#openings-count", "0 games");
});
