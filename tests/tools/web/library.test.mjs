// Each way in which a page with one game would lose it.
import assert from "node:assert/strict";
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import {
  beginGame,
  bringIn,
  click,
  dataFile,
  exported,
  isAt,
  isAtPly,
  lostGame,
  mainLine,
  openEntry,
  pageTest,
  press,
  pressAndAnswer,
  resignedGame,
  review,
  says,
  shows,
  useRules,
} from "./browser.mjs";

async function withWork(page, server) {
  await bringIn(page, resignedGame);
  await isAt(page, "d1-d3");
  await server.holds("[defenders:Ann]");
}

async function findsWork(page) {
  await openEntry(page, "Ann – Bo");
  await isAt(page, "d1-d3");
  await says(page, "#moves .result", "Black wins");
}

async function commentsWhileStopped(page, server) {
  await server.stop();
  await page.keyboard.press("c");
  await page.locator("#comment-text").fill("Too early.");
  await press(page, "Save");
  await says(page, "#unsaved", "kept in this browser");
  await page.goto("about:blank");
  await server.start(server.port);
  await page.goto(server.address);
  await says(page, "#moves .comment", "Too early.");
}

async function drawDiagram(page) {
  await press(page, "Edit position");
  await page.locator("#editor").waitFor();
  await click(page, "e3", "b2");
  await shows(page, "e3");
  await shows(page, "b2, white guard");
}

pageTest("a restart with a file, with other rules or on another port", async (page, server) => {
  await withWork(page, server);
  const file = join(server.folder, "lost.txt");
  await writeFile(file, lostGame);
  await server.restart(server.port, file);
  await page.reload();
  await says(page, "#moves", "e3-a3");
  await click(page, "e7", "b7");
  await server.holds("e7-b7");

  await server.restart(server.port, "--rules", "ashton");
  await page.reload();
  await says(page, "#rules-name", "ashton");
  await server.restart(0, file);
  await page.goto(server.address);
  await says(page, "#moves .variation", "e7-b7");
  await findsWork(page);
  assert.equal((await server.files()).length, 2);
});

pageTest("a change while the server is stopped", async (page, server) => {
  await withWork(page, server);
  await commentsWhileStopped(page, server);
  assert.equal((await server.files()).length, 1);
});

pageTest("a link in a second tab, and two tabs on one game", async (page, server) => {
  await withWork(page, server);
  const second = await page.context().newPage();
  await second.goto(`${server.address}#rules=ashton&moves=e3-h3`);
  await isAt(second, "e3-h3");
  await findsWork(second);
  await click(second, "e7", "b7");
  await server.holds("e7-b7");

  await page.bringToFront();
  await click(page, "e7", "h7");
  await server.holds("e7-h7");
  await server.holds("e7-b7");
  await page.reload();
  await isAt(page, "e7-h7");
  assert.equal((await server.files()).length, 3);
});

pageTest("two tabs on one game, and one leaves before it has saved", async (page, server) => {
  await withWork(page, server);
  const second = await page.context().newPage();
  await second.goto(server.address);
  await isAt(second, "d1-d3");
  await click(second, "e7", "b7");
  await server.holds("e7-b7");
  await second.close();

  await commentsWhileStopped(page, server);
  await server.holds("e7-b7");
  assert.equal((await server.files()).length, 2);
});

pageTest("arrow keys after the rules have been looked at", async (page, server) => {
  await withWork(page, server);
  await page.locator("#rules").focus();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.locator("#rules-dialog").waitFor();
  await page.locator("#rules-choice").press("ArrowDown");
  await says(page, "#rules-summary", "differ from brainking");
  await page.keyboard.press("Escape");
  await page.keyboard.press("ArrowLeft");
  await isAt(page, "e3-b3");
  assert.equal(await page.locator("#rules-name").innerText(), "brainking");
});

pageTest("playing on from the end, and promoting a variation", async (page, server) => {
  await withWork(page, server);
  await click(page, "e7", "b7");
  await says(page, "#moves .variation [aria-current]", "e7-b7");
  await page.reload();
  await isAt(page, "e7-b7");
  assert.deepEqual(await mainLine(page), ["e3-b3", "d1-d3"]);
  assert.match(await exported(page, "otg"), /\[result:1\][\s\S]*e7-b7/);

  await page.keyboard.press("Home");
  await shows(page, "e3, white guard");
  await click(page, "e3", "h3");
  await isAt(page, "e3-h3");
  await page.keyboard.press("p");
  await says(page, "#moves .variation", "The game ended here: Black wins.");
  assert.deepEqual(await mainLine(page), ["e3-h3"]);
  assert.match(await server.holds("e3-h3"), /\[result:1\][\s\S]*\n1\. e3-b3 d1-d3\n/);
  await page.reload();
  await isAt(page, "e3-h3");
  assert.deepEqual(await mainLine(page), ["e3-h3"]);
  await press(page, "Show the game as played");
  assert.deepEqual(await mainLine(page), ["e3-b3", "d1-d3"]);
});

pageTest("R after a review, and a reload during one", async (page, server) => {
  await bringIn(page, lostGame);
  await isAt(page, "e3-a3");
  await page.route("**/api/review", () => {});
  await page.keyboard.press("r");
  await says(page, "#review-start", "Stop");
  await page.unroute("**/api/review");
  await page.reload();
  await says(page, "#review-start", "Reviewed");

  await page.keyboard.press("r");
  assert.equal(await page.locator("#moves .blunder", { hasText: "a2-a1" }).count(), 1);
  assert.match(await exported(page, "pgn"), /This blunder loses/);
  await server.holds("This blunder loses");
});

pageTest("a review goes with the moves that it judged, and comes back with them", async (page) => {
  await bringIn(page, lostGame);
  await review(page);
  await page.keyboard.press("Delete");
  await page.locator("#review").waitFor({ state: "hidden" });
  assert.doesNotMatch(await exported(page, "otg"), /tablut review/);
  await press(page, "Undo");
  await says(page, "#review-start", "Reviewed");

  await page.keyboard.press("Home");
  await shows(page, "e5, king");
  await click(page, "e7", "b7");
  await isAt(page, "e7-b7");
  await page.keyboard.press("p");
  await page.locator("#review").waitFor({ state: "hidden" });
  await says(page, "#moves .variation .blunder", "a2-a1");
});

pageTest("a review, or other rules, during a game", async (page) => {
  await beginGame(page);
  await click(page, "e3", "b3");
  await isAtPly(page, 2);
  await review(page);
  await says(page, "#play-headline", "Your move");

  await useRules(page, "linnaeus");
  await says(page, "#notice", "is in Games");
  await openEntry(page, "in progress");
  await isAtPly(page, 2);
  await says(page, "#play-headline", "Your move");
});

pageTest("a diagram, with Play, Edit, New and Start", async (page) => {
  await drawDiagram(page);
  await press(page, "Edit position");
  await beginGame(page, "This position");
  await shows(page, "b2, white guard");

  for (const button of ["New", "Start", "Clear"]) {
    await openEntry(page, "A diagram");
    await page.locator("#editor").waitFor();
    await shows(page, "b2, white guard");
    await press(page, button);
    await shows(page, "b2");
  }
  await openEntry(page, "A diagram");
  await shows(page, "b2, white guard");
});

pageTest("the game that version 1 stored", async (page, server) => {
  const stored = await readFile(dataFile("page-v1.json"), "utf8");
  await page.goto(`${server.address}icon.svg`);
  await page.evaluate((text) => {
    for (const storage of [localStorage, sessionStorage]) {
      storage.clear();
      storage.setItem("tablut-board-1", text);
    }
  }, stored);
  await page.goto(server.address);
  await says(page, "#moves .variation [aria-current]", "d1-d3");
  await says(page, "#moves .mistake", "a2-a1");
  await says(page, "#moves .comment", "Club night");
  await page.reload();
  await isAt(page, "d1-d3");
  assert.equal((await server.files()).length, 1);
});

pageTest("a person's own file in the folder, and deleting", async (page, server) => {
  await mkdir(server.library, { recursive: true });
  await writeFile(join(server.library, "mine.otg"), resignedGame);
  await findsWork(page);
  await click(page, "e7", "b7");
  await server.holds("e7-b7");
  assert.equal(await readFile(join(server.library, "mine.otg"), "utf8"), resignedGame);

  await press(page, "Games");
  await page.locator("#library-list [aria-current=true]").getByRole("checkbox").check();
  await pressAndAnswer(page, "Delete 1 game", true);
  await says(page, "#library-count", "1 game");
  assert.deepEqual(await server.files(), [resignedGame]);
  assert.equal((await readdir(join(server.library, ".deleted"))).length, 2);
});
