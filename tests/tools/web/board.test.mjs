// Uses the page as a person does, in headless Chromium, against the real program.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";

// Unlike import, require looks in NODE_PATH.
const { chromium } = createRequire(import.meta.url)("playwright-core");

// Black leaves the third rank open with the last move but one.
const lostGame = "Club night\n1. e3-h3 a4-a3\n2. e4-b4 a3-a2\n3. e5-e3 a2-a1\n4. e3-a3";
let server;
let browser;
let address;

before(async () => {
  const model = fileURLToPath(new URL("../../data/run-v1", import.meta.url));
  const flags = ["--port", "0", "--model", model, "--threads", "1", "--max-visits", "2000"];
  server = spawn(process.env.TABLUT_PROGRAM, ["serve", ...flags], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  address = `${await once(server.stdout, "data")}`.match(/http\S+/)[0];
  browser = await chromium.launch({ executablePath: process.env.TABLUT_CHROMIUM });
});

after(async () => {
  await browser?.close();
  server.kill("SIGINT");
  assert.deepEqual(await once(server, "exit"), [0, null]);
});

/** A test with a page of its own, which must raise no error and ask no other server. */
function pageTest(name, body, options = {}) {
  test(name, async (context) => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
    context.after(() => page.close());
    page.setDefaultTimeout(60_000);
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => line.text().includes("Policy") && faults.push(line.text()));
    page.on("request", (sent) => sent.url().startsWith(address) || faults.push(sent.url()));
    await page.goto(address);
    await shows(page, "e5, king");
    await body(page);
    assert.deepEqual(faults, []);
  });
}

const square = (page, name) => page.locator(`[data-square=${name}]`);
const shows = (page, label) => page.getByRole("gridcell", { name: label, exact: true }).waitFor();
const says = (page, selector, hasText) => page.locator(selector, { hasText }).waitFor();
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const isAt = (page, move) => says(page, "#moves [aria-current]", move);
const mainLine = (page) => page.locator("#moves > .move").allTextContents();

async function click(page, ...squares) {
  for (const name of squares) await square(page, name).click();
}

async function paste(page, text) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press("Control+V");
}

pageTest("reviews a pasted game, plays a variation, and survives a reload", async (page) => {
  await paste(page, lostGame);
  await says(page, "#status", "White wins (escape)");
  await press(page, "Review the game");
  await says(page, "#review-start", "Review again");
  await says(page, "#moves .move.blunder", "a2-a1");

  const { width } = await page.locator("#graph").boundingBox();
  await page.locator("#graph").click({ position: { x: (width * 6) / 7, y: 20 } });
  await isAt(page, "a2-a1");
  await says(page, "#review-remark", "Best was");
  await says(page, "#status", "White wins in 1 ply");
  assert.equal(await page.locator(".arrows .escape").count(), 1);

  await page.keyboard.press("ArrowLeft");
  await isAt(page, "e5-e3");
  await square(page, "d1").dragTo(square(page, "d3"));
  await says(page, "#moves .variation [aria-current]", "d1-d3");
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
  await press(page, "Analyse");
  await says(page, "#status", "White wins in 1 ply");

  await click(page, "d6");
  assert.equal(await page.locator(".legal").count(), 16);
  assert.equal(await page.locator(".capturing").getAttribute("data-square"), "d3");
  await click(page, "d3");
  await shows(page, "c3");

  await press(page, "Export");
  const link = await page.getByLabel("Link to this position", { exact: true }).inputValue();
  const stranger = await browser.newPage();
  await stranger.goto(link);
  await isAt(stranger, "d6-d3");
  await shows(stranger, "g7, king");
  await stranger.close();
});

pageTest("plays the engine, with a hint and a move taken back", async (page) => {
  await press(page, "Play the engine");
  await press(page, "Play");
  await says(page, "#play-text", "The engine is Black");
  await click(page, "e3", "b3");
  await page.locator("#moves > .move:nth-of-type(2)[aria-current]").waitFor();
  assert.equal(await page.locator(".arrows .best").count(), 0);
  await press(page, "Hint");
  await page.locator(".arrows .best").waitFor();

  await press(page, "Take back");
  await shows(page, "e3, white guard");
  await click(page, "e7", "h7");
  await page.locator("#moves > .move:nth-of-type(2)[aria-current]").waitFor();
  assert.equal((await mainLine(page))[0], "e7-h7");

  await press(page, "Play the engine");
  await page.locator("#play-form").getByLabel("Black").check();
  await press(page, "Play");
  await page.locator("#moves > .move:only-of-type[aria-current]").waitFor();
  await says(page, "#status", "Black to move");
});

pageTest("shows a file's text as text, and saves it again", async (page) => {
  const markup = "<script>document.title = 'run'</script><img src=x>";
  const otg = `[attackers:${markup}]\n[tablut-rules:ashton]\n1. e3-h3 a4-a3\n[${markup}|]\n`;
  const file = { name: "game.otg", mimeType: "text/plain", buffer: Buffer.from(`\uFEFF${otg}`) };
  await page.locator("#import-file").setInputFiles(file);
  await isAt(page, "a4-a3");

  assert.equal(await page.locator("#moves .comment").innerText(), markup);
  assert.equal(await page.locator("#players").innerText(), markup);
  assert.equal(await page.locator("main :is(script, img)").count(), 0);
  assert.equal(await page.locator("#rules").inputValue(), "ashton");
  await says(page, "#model-warning", "not for ashton");

  await press(page, "Export");
  const saving = page.waitForEvent("download");
  await page.locator("[download='game.otg']").click();
  assert.ok((await readFile(await (await saving).path(), "utf8")).includes(`[${markup}|]`));
});

pageTest("loses nothing to a bad game or to other rules", async (page) => {
  await paste(page, "e3-b3 d1-d3");
  await isAt(page, "d1-d3");
  await paste(page, "e3-b3 d1-d9");
  await says(page, "#import-error", "move 2 (d1-d9) is illegal");
  await press(page, "Cancel");

  await page.locator("#rules").selectOption("linnaeus");
  await says(page, "#notice", "does not fit linnaeus");
  await says(page, "#status", "Black to move");
  await press(page, "Undo");
  await isAt(page, "d1-d3");
  assert.deepEqual(await mainLine(page), ["e3-b3", "d1-d3"]);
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
  "fits a phone, and takes taps",
  async (page) => {
    await square(page, "e3").tap();
    await square(page, "b3").tap();
    await isAt(page, "e3-b3");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    assert.ok((await page.locator("#board").boundingBox()).width > 300);
  },
  { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true },
);
