// The static site, from a server that knows nothing but files, and under a path of its own.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { test } from "node:test";
import { brotliCompressSync, constants } from "node:zlib";
import {
  beginGame,
  bringIn,
  dataFile,
  mainLine,
  openEntry,
  pgnOf,
  press,
  review,
  says,
  useRules,
  visit,
} from "./browser.mjs";

const types = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** Like many hosts, it compresses what it sends, and counts ranges in the compressed bytes. */
async function serveFiles(context) {
  const server = createServer(async ({ url, headers }, response) => {
    const name = new URL(url, "http://site").pathname.replace("/tablut/", "") || "index.html";
    const plain = await readFile(join(process.env.TABLUT_SITE, name)).catch(() => null);
    if (!plain) return response.writeHead(404).end();
    const packs = headers["accept-encoding"]?.includes("br");
    const quickly = { params: { [constants.BROTLI_PARAM_QUALITY]: 1 } };
    const whole = packs ? brotliCompressSync(plain, quickly) : plain;
    const [first, last] = headers.range?.match(/\d+/g).map(Number) ?? [0, whole.length];
    const bytes = whole.subarray(first, last + 1);
    response.writeHead(headers.range ? 206 : 200, {
      "Content-Type": types[extname(name)] ?? "application/octet-stream",
      "Content-Length": bytes.length,
      "Accept-Ranges": "bytes",
      ...(packs && { "Content-Encoding": "br" }),
    });
    response.end(bytes);
  }).listen(0, "127.0.0.1");
  context.after(() => server.close());
  await once(server, "listening");
  const address = `http://127.0.0.1:${server.address().port}/tablut/`;
  return { address, addresses: [address] };
}

/** Moves the first piece that can move, which loses soon enough. */
async function playOut(page) {
  for (let ply = 0; ; ply += 2) {
    await says(page, "#play-headline", /Your move|You won|You lost|Draw/);
    if ((await page.locator("#play-headline").innerText()) !== "Your move") return ply;
    await page.locator(".liftable").first().click();
    await page.locator(".legal").first().click();
    await page.locator(`#moves > .move:nth-of-type(${ply + 2})`).waitFor();
    const ended = page.locator("#moves .result");
    await ended
      .or(page.locator(`#moves > .move:nth-of-type(${ply + 3})[aria-current]`))
      .first()
      .waitFor();
  }
}

test("plays a whole game, reviews it and keeps it, with no server", async (context) => {
  await visit(await serveFiles(context), async (page) => {
    await page.locator("#lines li:nth-child(3) .badge").waitFor();
    await beginGame(page, "Black");
    await playOut(page);
    await says(page, "#opponent", "You lost The king reached the edge.");
    await review(page);
    const moves = await mainLine(page);
    assert.ok(
      moves.some((move) => move.endsWith("?")),
      `${moves}`,
    );

    await bringIn(page, "e3-b3 d1-d9");
    await says(page, "#import-error", "1… d1-d9 is illegal");
    await page.keyboard.press("Escape");
    await press(page, "New");
    await useRules(page, "saami");
    await says(page, "#activity", "visits");
    await page.reload();
    await openEntry(page, "reviewed");
    await says(page, "#review-start", "Reviewed");
    assert.deepEqual(await mainLine(page), moves);
    await press(page, "Puzzles");
    await says(page, "#exercise-text", /to play, and win|There is no new one in your 1 game/);
  });
});

test("keeps a library: an old one, an import, and the wish that it persist", async (context) => {
  const { entry } = JSON.parse(await readFile(dataFile("library-v1/.board/game.otg.json"), "utf8"));
  await visit(await serveFiles(context), async (page, site) => {
    await says(page, "#network", "general");
    await page.goto(`${site.address}icon.svg`);
    await page.evaluate(async (stored) => {
      indexedDB.deleteDatabase("tablut");
      const opening = indexedDB.open("tablut", 1);
      opening.onupgradeneeded = () =>
        opening.result
          .createObjectStore("games", { keyPath: "id" })
          .put({ ...stored, modified: 1 });
      await new Promise((resolve) => opening.addEventListener("success", resolve));
      opening.result.close();
    }, entry);
    await page.goto(site.address);
    await openEntry(page, "reviewed");
    await says(page, "#moves .blunder", "a2-a1");

    await page.evaluate(() => {
      navigator.storage.persist = async () => document.body.classList.toggle("persists", true);
    });
    const games = pgnOf({ White: "Ann" }) + pgnOf({ White: "Bo" });
    await bringIn(page, games);
    await says(page, "#notice", "first of 2 games");
    await page.locator("body.persists").waitFor();
    await bringIn(page, games);
    await says(page, "#notice", "2 of them were in Games already");
    await press(page, "New");
    await press(page, "Openings");
    await says(page, "#openings-count", "3 games");
  });
});
