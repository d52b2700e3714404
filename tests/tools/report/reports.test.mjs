// The reports of a run, a study and a search, on a phone, on paper and in the dark.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { inNewProfile } from "../web/browser.mjs";

const folder = mkdtempSync(join(tmpdir(), "tablut-"));
const longName = "Rules whose name goes on and on, well past the width of any phone, to here";
const small = `config = "smoke"\nseeds = 1\npositions = 400\n
measure = { games = 12, visits = [2, 8], nodes = [20, 50], max_plies = 120 }\n`;
let runOutput;

before(() => {
  const tablut = (...words) =>
    execFileSync(process.env.TABLUT_PROGRAM, words, { cwd: folder, stdio: "pipe" }).toString();
  writeFileSync(
    join(folder, "study.toml"),
    `${small}[[variant]]\nname = "${longName}"\n[[variant]]\nrules = ["ashton", "saami"]\n`,
  );
  writeFileSync(
    join(folder, "search.toml"),
    `${small}screen = { finalists = 1, positions = 200, games = 6 }\nvary.first = ["black"]\n`,
  );
  runOutput = tablut("run", "--config", "smoke", "--dir", "run", "--positions", "3000");
  tablut("balance", "study.toml", "--out", "study");
  tablut("fair", "search.toml", "--out", "search");
});
after(() => rmSync(folder, { recursive: true }));

const read = (name, options, body) =>
  inNewProfile(options, async (context) => {
    const page = await context.newPage();
    await page.goto(pathToFileURL(join(folder, name, "report.html")).href);
    await body(page);
  });

/** The texts that are off the page, cut short, or too small to read. */
const unreadable = (page) =>
  page.locator("td, p, h1, h2, h3, svg text").evaluateAll((elements) =>
    elements
      .filter((element) => {
        const { left, right, width } = element.getBoundingClientRect();
        const scale = element.getScreenCTM?.().a ?? 1;
        const size = Number.parseFloat(getComputedStyle(element).fontSize) * scale;
        const cut = element instanceof HTMLElement && element.scrollWidth > element.clientWidth + 1;
        return width > 0 && (left < 0 || right > innerWidth || size < 10 || cut);
      })
      .map((element) => element.textContent),
  );

for (const name of ["run", "study", "search"]) {
  test(`a ${name}'s report opens with its answer and its date`, () =>
    read(name, {}, async (page) => {
      const answer = await page.locator("h1 + p").textContent();
      assert.match(
        answer,
        { run: /^Training .* Elo \(95%/, study: /fairest/, search: /fair/ }[name],
      );
      assert.match(await page.locator("h1 + p + p").textContent(), /^Written on \d{4}-/);
      if (name === "run") assert.ok(runOutput.includes(answer), "the terminal says the same");
    }));

  test(`a ${name}'s report can be read on a phone`, () =>
    read(name, { viewport: { width: 320, height: 640 } }, async (page) => {
      assert.deepEqual(await unreadable(page), []);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    }));

  // The printable width of A4, with wide margins.
  test(`a ${name}'s report loses nothing in print`, () =>
    read(name, { viewport: { width: 640, height: 1000 } }, async (page) => {
      await page.emulateMedia({ media: "print" });
      assert.deepEqual(await unreadable(page), []);
      assert.equal(await page.locator("th:not(:visible), tbody th").count(), 0);
      // Or else a browser darkens the key's text, and leaves the charts as they are.
      const adjust = (key) => getComputedStyle(key).printColorAdjust;
      assert.equal(await page.locator(".swatch").first().evaluate(adjust), "exact");
    }));
}

test("in the dark, no chart is a white slab, and a long name is whole", () =>
  read("study", { colorScheme: "dark" }, async (page) => {
    const grounds = await page
      .locator("svg, svg rect")
      .evaluateAll((all) =>
        all.map(
          (one) => getComputedStyle(one)[one.tagName === "rect" ? "fill" : "backgroundColor"],
        ),
      );
    assert.ok(grounds.length > 0 && !grounds.includes("rgb(255, 255, 255)"));
    assert.equal(await page.locator(".bar strong", { hasText: longName }).count(), 1);
  }));
