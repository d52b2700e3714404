// What the page says of a move, of the network, of the book and of the rules.
import assert from "node:assert/strict";
import {
  beginGame,
  bringIn,
  click,
  inFirefox,
  isAt,
  lostGame,
  pageTest,
  press,
  review,
  says,
  shows,
} from "./browser.mjs";

const paste = (page, pasted) =>
  page.evaluate((text) => {
    const event = new Event("paste", { bubbles: true });
    event.clipboardData = { getData: () => text };
    document.activeElement.dispatchEvent(event);
  }, pasted);

pageTest("says what a move threatens, stops and allows, and draws routes", async (page) => {
  await bringIn(page, "Rules: brainking\ne4-b4 a6-a7 e3-b3 a7-a8");
  await isAt(page, "a7-a8");
  assert.equal(
    await page.locator(".arrows .route").getAttribute("points"),
    "4.5,4.5 4.5,6.5 8.5,6.5",
  );
  await page.keyboard.press("k");
  await page.locator(".arrows .route").waitFor({ state: "detached" });

  await click(page, "e5", "e3");
  await says(page, "#reasons", "3. e5-e3 threatens a win at the next move (e3-i3)");
  await page.locator("#reasons .link").first().hover();
  await page.locator(".arrows .shown").waitFor();
  await page.locator("#engine:not(.running)").waitFor();
  await page.locator("#lines li:first-child .badge").hover();
  await says(page, "#reasons", /^3… .* stops White's threat/);

  await click(page, "a8", "a9");
  await says(page, "#reasons", "allows White a win at the next move");
  await press(page.locator("#reasons"), "(e3-i3)");
  await says(page, "#status", "White wins (escape)");
});

pageTest("says how far the network can be trusted", async (page) => {
  await says(page, "#network", "have not been tested against games");
  await page.locator("#model").selectOption("shipped");
  await says(page, "#network", /^Network: general\. Where it gave a side \d+%, that side scored/);
});

pageTest("shows the book's proofs in moves and as bounds, and drills them", async (page) => {
  await bringIn(page, "Rules: brainking\ne4-d4 e2-h2");
  await isAt(page, "e2-h2");
  await press(page, "Book");
  await says(page, "#book-standing", /Proved: White wins in at most \d\d? moves/);
  await says(page, "#book-rows .badge", /^White in ≤\d+$/);
  await says(page, "#lines .badge", /^White in ≤\d+$/);
  const move = await page.locator("#book-rows .link").first().innerText();

  await press(page, "Drill White");
  await says(page, "#exercise-text", "What does the book play for White after 1… e2-h2?");
  await click(page, "e7", "i7");
  await says(page, "#exercise-text", "The book does not play e7-i7");
  await click(page, ...move.split("-"));
  await says(page, "#exercise-text", `Right: ${move}`);
});

pageTest("Keep analysing adds to a book that lasts", async (page, server) => {
  await bringIn(page, "Rules: brainking\ne3-b3");
  await isAt(page, "e3-b3");
  await press(page, "Book");
  await says(page, "#book-standing", "does not have this position");
  await press(page, "Keep analysing");
  await says(page, "#book-file", /^([3-9]|\d\d+) positions/);
  await press(page, "Stop");

  await server.restart(server.port);
  await page.reload();
  await isAt(page, "e3-b3");
  await press(page, "Book");
  await says(page, "#book-rows .badge", /%$/);
});

pageTest("Rules opens with the aim, and captions every preset's capture", async (page) => {
  await page.locator("#rules").click();
  await says(
    page,
    "#rules-book section:first-child",
    /^The aimWhite must bring the king to the edge/,
  );
  for (const preset of await page.locator("#rules-choice option").allTextContents()) {
    await page.locator("#rules-book").evaluate((book) => book.replaceChildren());
    await page.locator("#rules-choice").selectOption(preset);
    await says(page, "#rules-book figcaption", "Closing in: a capture.");
  }
});

pageTest(
  "a small phone has the board, the task or the result, and their buttons in sight",
  async (page) => {
    const isInSight = async (selector) => {
      await page.evaluate(() => scrollTo(0, 0));
      for (const part of ["#board", `${selector} p`, `${selector} button:last-child`]) {
        const { y, height } = await page.locator(part).boundingBox();
        assert.ok(y >= 0 && y + height <= 553, `${part} ends at ${y + height}`);
      }
    };
    await bringIn(page, lostGame);
    await review(page);
    await press(page, "Learn from your mistakes");
    await says(page, "#exercise-text", "Find a better move");
    await isInSight("#exercise");

    await beginGame(page);
    await press(page, "Resign");
    await says(page, "#opponent", "You lost");
    await isInSight("#opponent");
  },
  { viewport: { width: 375, height: 553 } },
);

pageTest(
  "a phone's page stands still while the pieces and the evaluation bar move",
  async (page) => {
    // At the start the bar is full already, since the book has a proof.
    await click(page, "e3", "b3");
    await isAt(page, "e3-b3");
    await says(page, "#chance-white", /^\d\d?(\.\d)?%/);
    await page.locator("#eval-bar .white").evaluate((part) => {
      part.addEventListener("transitionstart", () => scrollTo(0, 200));
    });
    await paste(page, lostGame);
    await says(page, "#chance-white", "100%");
    await page.waitForFunction(() =>
      document.getAnimations().every(({ playState }) => playState !== "running"),
    );
    assert.equal(Math.round(await page.evaluate(() => scrollY)), 200);
  },
  { viewport: { width: 375, height: 553 } },
);

pageTest("takes a paste after a click on a switch", async (page) => {
  await page.locator("#analysing").click();
  if (inFirefox) {
    // It lends a test no clipboard.
    await paste(page, lostGame);
  } else {
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await page.evaluate((copied) => navigator.clipboard.writeText(copied), lostGame);
    await page.keyboard.press("Control+V");
  }
  await shows(page, "a3, king");
});
