// What the browser tests share: a browser, the real program, and a person's ways with the page.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";

// Unlike import, require looks in NODE_PATH.
const { chromium, firefox } = createRequire(import.meta.url)("playwright-core");

export const inFirefox = process.env.TABLUT_BROWSER_KIND === "firefox";
export const dataFile = (name) => fileURLToPath(new URL(`../../data/${name}`, import.meta.url));

/** Black leaves the third rank open with the last move but one. */
export const lostGame = "Club night\n1. e3-h3 a4-a3\n2. e4-b4 a3-a2\n3. e5-e3 a2-a1\n4. e3-a3";
export const resignedGame =
  "[defenders:Ann]\n[attackers:Bo]\n[result:1]\n[tablut-rules:brainking]\n1. e3-b3 d1-d3\n";

/** A short game in PGN. */
export const pgnOf = (tags, moves = "1. e3-b3 d1-d3 1-0") =>
  `${Object.entries({ Variant: "brainking", ...tags })
    .map(([name, value]) => `[${name} "${value}"]\n`)
    .join("")}\n${moves}\n\n`;

let browser;
before(async () => {
  const executablePath = process.env.TABLUT_BROWSER;
  browser = await (inFirefox
    ? firefox.launch({ channel: "moz-firefox", executablePath })
    : chromium.launch({ executablePath }));
});
after(() => browser?.close());

/** `tablut serve`, with a library of its own. */
class Server {
  addresses = [];

  constructor(folder) {
    this.folder = folder;
    this.library = join(folder, "tablut/games");
  }

  async start(port = 0, ...flags) {
    const usual = ["--model", dataFile("run-v1"), "--threads", "1", "--max-visits", "2000"];
    const words = ["serve", "--port", `${port}`, ...usual, ...flags];
    this.process = spawn(process.env.TABLUT_PROGRAM, words, {
      stdio: ["ignore", "pipe", "ignore"],
      env: { ...process.env, XDG_DATA_HOME: this.folder },
    });
    this.address = `${await once(this.process.stdout, "data")}`.match(/http\S+/)[0];
    this.port = new URL(this.address).port;
    this.addresses.push(this.address);
  }

  async stop() {
    if (this.process.signalCode) return;
    this.process.kill("SIGKILL");
    await once(this.process, "exit");
  }

  async restart(port, ...flags) {
    await this.stop();
    await this.start(port, ...flags);
  }

  /** The texts of its game files. */
  async files() {
    const names = await readdir(this.library).catch(() => []);
    const games = names.filter((name) => name.endsWith(".otg"));
    return Promise.all(games.map((name) => readFile(join(this.library, name), "utf8")));
  }

  /** Waits for a game file with that text in it. */
  holds(text) {
    return until(async () => (await this.files()).find((file) => file.includes(text)), text);
  }
}

export async function until(find, what) {
  for (let tries = 0; tries < 1200; tries++) {
    const found = await find();
    if (found) return found;
    await setTimeout(50);
  }
  assert.fail(`waited in vain for ${what}`);
}

export async function inNewProfile(options, body) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  context.setDefaultTimeout(60_000);
  try {
    await body(context);
  } finally {
    await context.close();
  }
}

/** Runs `body` on a page of `site`, which must raise no error and ask no other server. */
export const visit = (site, body, options = {}) =>
  inNewProfile(options, async (context) => {
    const faults = [];
    const isOwn = (url) => [...site.addresses, "data:"].some((address) => url.startsWith(address));
    context.on("page", (page) => {
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (line) => line.text().includes("Policy") && faults.push(line.text()));
      page.on("request", (sent) => isOwn(sent.url()) || faults.push(sent.url()));
    });
    const page = await context.newPage();
    await page.goto(site.address);
    await shows(page, "e5, king");
    await body(page, site);
    assert.deepEqual(faults, []);
  });

/** A test with a server and a browser profile of its own. */
export function pageTest(name, body, { skip, ...options } = {}) {
  test(name, { skip }, async (context) => {
    const server = new Server(await mkdtemp(join(tmpdir(), "tablut-")));
    context.after(async () => {
      await server.stop();
      await rm(server.folder, { recursive: true });
    });
    await server.start();
    await visit(server, body, options);
  });
}

export const square = (page, name) => page.locator(`[data-square=${name}]`);
export const shows = (page, label) =>
  page.locator(`[data-square][aria-label="${label}"]`).waitFor();
export const says = (page, selector, hasText) =>
  page.locator(selector, { hasText }).first().waitFor();
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const isAt = (page, move) => says(page, "#moves [aria-current]", move);
export const mainLine = (page) => page.locator("#moves > .move").allTextContents();
export const isAtPly = (page, ply) =>
  page.locator(`#moves > .move:nth-of-type(${ply})[aria-current]`).waitFor();

export async function click(page, ...squares) {
  for (const name of squares) await square(page, name).click();
}

/** Presses a button that asks a question. The browser must have the answer before a test ends. */
export const pressAndAnswer = (page, name, isYes) =>
  Promise.all([
    page.waitForEvent("dialog").then((dialog) => (isYes ? dialog.accept() : dialog.dismiss())),
    press(page, name),
  ]);

export async function beginImport(page, text) {
  await page.locator("#import").click();
  await page.locator("#import-text").fill(text);
  await page.locator("#import-done").click();
}

export async function bringIn(page, text) {
  await beginImport(page, text);
  await page.locator("#import-done:enabled").waitFor({ state: "attached" });
}

export async function beginGame(page, ...choices) {
  await press(page, "Play the engine");
  for (const choice of choices) await page.locator("#play-form").getByLabel(choice).check();
  await page.locator("#play-form [type=submit]").click();
  await page.locator("#opponent").waitFor();
}

export async function review(page) {
  await press(page, "Review the game");
  await says(page, "#review-start", "Reviewed");
}

export async function openEntry(page, hasText) {
  await press(page, "Games");
  await page.locator("#library-list li", { hasText }).first().locator(".title").click();
}

export async function useRules(page, rules) {
  await page.locator("#rules").click();
  await page.locator("#rules-choice").selectOption(rules);
  await press(page, "Use these rules");
  await says(page, "#rules-name", rules);
}

/** The text of one of the Export dialog's fields. */
export async function exported(page, field) {
  await press(page, "Export");
  await page.locator("#export-dialog").waitFor();
  const text = await page.locator(`#export-${field}`).inputValue();
  await page.locator("#export-dialog .close").click();
  return text;
}
