// Uses the board as a person does.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import {
  bringIn,
  click,
  exported,
  inFirefox,
  isAt,
  lostGame,
  mainLine,
  pageTest,
  press,
  review,
  says,
  shows,
  square,
  until,
  useRules,
} from "./browser.mjs";

pageTest("reviews a game, plays a variation, and survives a reload", async (page) => {
  await bringIn(page, lostGame);
  await says(page, "#status", "White wins (escape)");
  await review(page);
  await says(page, "#moves .move.blunder", "a2-a1");

  const { width } = await page.locator("#graph").boundingBox();
  await page.locator("#graph").click({ position: { x: (width * 6) / 7, y: 20 } });
  await isAt(page, "a2-a1");
  await says(page, "#review-remark", "Best was");
  await says(page, "#status", "White wins in 1 move");
  assert.equal(await page.locator(".arrows .escape").count(), 1);

  await page.keyboard.press("ArrowLeft");
  await isAt(page, "e5-e3");
  await square(page, "d1").dragTo(square(page, "d3"));
  await says(page, "#moves .variation [aria-current]", "d1-d3");
  await says(page, "#activity", /visits/);
  await page.locator("#engine:not(.running)").waitFor();
  await page.locator("#lines li:first-child button:nth-child(2)").click();
  await page.locator("#moves .variation .move:nth-child(3)[aria-current]").waitFor();

  const tree = await page.locator("#moves").innerText();
  await page.reload();
  await page.locator("#moves .variation .move:nth-child(3)[aria-current]").waitFor();
  assert.equal(await page.locator("#moves").innerText(), tree);
  await page.keyboard.press("ArrowUp");
  await isAt(page, "a2-a1");
});

pageTest("edits a position, marks its captures, and links to it", async (page) => {
  await press(page, "Edit position");
  await press(page, "Clear");
  await says(page, "#editor-error", "needs one king");
  await click(page, "b3", "d6");
  await page.getByLabel("King", { exact: true }).check();
  await click(page, "f7", "g7");
  await page.getByLabel("Soldier", { exact: true }).check();
  await click(page, "c3", "h9");
  await square(page, "h9").dragTo(square(page, "i9"));
  await page.reload();
  await shows(page, "i9, black soldier");
  assert.equal(await page.locator("#editor-text").inputValue(), "/9/9/1Tt6/9/9/3T5/6K2/9/8t/ w");
  await page.locator("#editor-done").click();
  await says(page, "#status", "White wins in 1 move");

  await click(page, "d6");
  assert.equal(await page.locator(".legal").count(), 16);
  assert.equal(await page.locator(".capturing").getAttribute("data-square"), "d3");
  await click(page, "d3");
  await shows(page, "c3");

  const link = await exported(page, "link");
  await press(page, "New");
  await shows(page, "e5, king");
  await bringIn(page, ` ${link}\n`);
  await isAt(page, "d6-d3");
  await shows(page, "g7, king");
});

pageTest("the editor's Analyse turns analysis on", async (page) => {
  await page.locator("#analysing").uncheck();
  await press(page, "Edit position");
  await page.locator("#editor-done").click();
  await says(page, "#activity", "visit");
});

pageTest(
  "takes a game that is pasted anywhere",
  async (page) => {
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await page.evaluate((copied) => navigator.clipboard.writeText(copied), lostGame);
    await page.keyboard.press("Control+V");
    await isAt(page, "e3-a3");
  },
  { skip: inFirefox && "it lends a test no clipboard" },
);

pageTest("shows a file's text as text, and saves it again", async (page) => {
  const markup = "<script>document.title = 'run'</script><img src=x>";
  const otg = `[attackers:${markup}]\n[tablut-rules:ashton]\n1. e3-h3 a4-a3\n[${markup}|]\n`;
  const file = { name: "game.otg", mimeType: "text/plain", buffer: Buffer.from(`\uFEFF${otg}`) };
  await page.locator("#import-file").setInputFiles(file);
  await isAt(page, "a4-a3");

  assert.equal(await page.locator("#moves .comment").innerText(), markup);
  assert.equal(await page.locator("#players").innerText(), markup);
  assert.equal(await page.locator("main :is(script, img)").count(), 0);
  assert.equal(await page.locator("#rules-name").innerText(), "ashton");
  await says(page, "#network.borrowed", "not for ashton");

  await press(page, "Export");
  const link = page.locator("[download='game.otg']");
  await link.waitFor();
  if (inFirefox) return;
  const saved = async (name) => {
    const saving = page.waitForEvent("download");
    await page.locator(`[download='${name}']`).click();
    return readFile(await (await saving).path(), "utf8");
  };
  assert.ok((await saved("game.otg")).includes(`[${markup}|]`));
  assert.match(await saved("position.svg"), /^<svg .*White to move/);
  assert.match(await saved("game.svg"), /\(1\) e3-h3 \(2\) a4-a3/);
});

pageTest("asks for the rules of a file, and reads its Latin-1", async (page) => {
  const buffer = Buffer.from('[White "Björn"]\n1. e3-b3 d1-d3 *', "latin1");
  await page
    .locator("#import-file")
    .setInputFiles({ name: "a.pgn", mimeType: "text/plain", buffer });
  await says(page, "#choice-dialog", "a.pgn does not name its rules");
  await press(page, "saami");
  await isAt(page, "d1-d3");
  await says(page, "#rules-name", "saami");
  await says(page, "#network", /^Network: .*run-v1/);
  await says(page, "#players", "Björn");
});

pageTest("names a bad move by its turn, and keeps the game", async (page) => {
  await bringIn(page, "Rules: brainking\ne3-b3 d1-d3");
  await isAt(page, "d1-d3");
  await bringIn(page, "e3-b3 d1-d3 e4-b4 d3-d9");
  await says(page, "#import-error", "2… d3-d9 is illegal");
  await page.locator("#import-dialog .close").click();
  assert.deepEqual(await mainLine(page), ["e3-b3", "d1-d3"]);
});

pageTest("shows the rules in words and pictures, and how others differ", async (page) => {
  await page.locator("#rules").click();
  await says(page, "#rules-book", "White wins by moving the king to the edge");
  await says(page, "#rules-book figcaption", "Two soldiers: nothing happens.");
  await until(
    () =>
      page
        .locator("#rules-book img")
        .first()
        .evaluate((image) => image.naturalWidth),
    "a picture",
  );

  await page.locator("#rules-choice").selectOption("market");
  await says(page, "#rules-book .differs figcaption", "Two soldiers: Black wins.");
  await says(page, "#rules-book .differs .otherwise", "Under brainking: The king takes no part");
});

pageTest("warns of a borrowed network while analysis is off", async (page) => {
  await page.locator("#analysing").uncheck();
  await useRules(page, "ashton");
  await says(page, "#network.borrowed", /not for ashton.*favour the wrong side/);
  await useRules(page, "brainking");
  await page.locator("#network:not(.borrowed)").waitFor({ state: "attached" });
});

pageTest("tells a screen reader of each move", async (page) => {
  await bringIn(page, "/9/9/1Tt6/9/9/3T5/6K2/9/8t/ w");
  await shows(page, "g7, king");
  await click(page, "d6", "d3");
  await says(
    page,
    "#speech[role=status]",
    "White moves from d6 to d3, capturing c3. Black to move.",
  );
});

pageTest("works by keyboard alone", async (page) => {
  const type = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await page.locator("#help").focus();
  await type("Tab", "ArrowDown", "ArrowDown", "Enter", "ArrowLeft", "Enter", "Escape");
  await isAt(page, "e3-d3");
  await type("m", ..."F1F3", "Enter");
  await isAt(page, "f1-f3");
  await type("Escape", "Home");
  await shows(page, "e3, white guard");
  await type("End");
  await isAt(page, "f1-f3");
  await type("Delete");
  await isAt(page, "e3-d3");
  assert.deepEqual(await mainLine(page), ["e3-d3"]);
});

pageTest(
  "takes taps",
  async (page) => {
    await square(page, "e3").tap();
    await square(page, "b3").tap();
    await isAt(page, "e3-b3");
  },
  {
    viewport: { width: 360, height: 740 },
    hasTouch: true,
    isMobile: true,
    skip: inFirefox && "it has no phone mode",
  },
);

pageTest("fits small screens, with a review, players and a warning", async (page) => {
  await bringIn(page, `[defenders:Ann]\n[attackers:Bo]\n[tablut-rules:ashton]\n1. e3-h3 a4-a3\n`);
  await review(page);
  for (const [width, height, board] of [
    [1366, 650, 500],
    [667, 375, 280],
    [320, 568, 260],
  ]) {
    await page.setViewportSize({ width, height });
    const seen = await page.evaluate(() => {
      const isWhole = (button) => {
        const { left, right, top, bottom } = button.getBoundingClientRect();
        const points = [
          [left + 3, (top + bottom) / 2],
          [right - 3, (top + bottom) / 2],
          [(left + right) / 2, bottom - 2],
        ];
        return points.every(([x, y]) => button.contains(document.elementFromPoint(x, y)));
      };
      const buttons = [...document.querySelectorAll("header button, .steps button, .tools button")];
      const { scrollWidth, clientWidth } = document.documentElement;
      return {
        cut: buttons.filter((one) => !isWhole(one)).map(({ id }) => id),
        over: scrollWidth - clientWidth,
      };
    });
    assert.deepEqual(seen, { cut: [], over: 0 }, `at ${width} by ${height}`);
    const box = await page.locator("#board").boundingBox();
    assert.ok(box.width > board && box.y + box.height < height, `the board at ${width}`);
  }
});
