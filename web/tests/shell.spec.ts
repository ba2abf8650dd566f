// What all screens share: dialogs, notices, and the ways in which browsers differ.

import { expect, test } from "./app";

test("a dialog that is left with Back does not come again @desktop", async ({ app, page }) => {
  await app.newGame({ Opponent: "human" });
  await app.play("h8");
  await app.visit("Rules");
  for (const button of ["Resign", "New game", "Settings"]) {
    await app.visit("Play");
    await app.press(button);
    await expect(page.getByRole("dialog")).toBeVisible();
    await page.goBack();
    await expect(page.getByRole("heading", { name: "Five in a row" })).toBeVisible();
    await expect(page.getByRole("dialog")).toHaveCount(0);
  }
  await app.visit("Play");
  await expect(app.status).toContainText("White to move");
  await expect(page.getByRole("dialog")).toHaveCount(0);
});

test("a notice covers nothing, stands alone, and goes with its file", async ({ app, page }) => {
  await app.analyse();
  await app.press("File");
  const assumed = "(;SZ[15];B[hh])";
  await app.chooseFile("Open a file", "first.sgf", assumed);
  await expect(app.notices).toContainText("does not state its rule");
  await expect(async () => {
    const panel = await page.locator(".panel").boundingBox();
    const notice = await app.notices.boundingBox();
    expect(Number(panel?.y) + Number(panel?.height)).toBeLessThanOrEqual(Number(notice?.y) + 1);
  }).toPass();
  await app.choose("h8");
  await expect(app.notices.locator(".notice")).toHaveText([/h8 is occupied/]);
  await app.press("File");
  await app.chooseFile("Open a file", "second.sgf", "(;SZ[15]RU[renju];B[hh];W[hg])");
  await expect(app.stones).toHaveCount(2);
  await expect(app.notices).toBeEmpty();
  await app.press("File");
  await app.chooseFile("Open a file", "third.sgf", assumed);
  await expect(app.notices).toContainText("does not state its rule");
  await app.visit("Play");
  await expect(app.notices).toBeEmpty();
});

test("a browser's language need not be a tag @desktop", async ({ app, page }) => {
  await page.addInitScript(() => Object.defineProperty(navigator, "languages", { value: ["C", "en-US@posix"] }));
  await page.goto("");
  await expect(app.status).toContainText("Your move");
  await expect(page.getByText("Safari 16.4")).toHaveCount(0);
});

test("a browser that cannot run the app says what it needs @desktop", async ({ page }) => {
  await page.route("**/index-*.js", (route) => route.fulfill({ contentType: "text/javascript", body: "new syntax!" }));
  await page.goto("");
  await expect(page.getByText("Safari 16.4")).toHaveCSS("opacity", "1");
});

test("walking through moves leaves the address alone @desktop", async ({ app, page }) => {
  await app.analyse("rule=renju&moves=h8i9");
  await page.evaluate(() => {
    history.replaceState = () => {
      throw new Error("more than 100 times per 10 seconds");
    };
  });
  await page.keyboard.press("ArrowLeft");
  await expect(app.stones).toHaveCount(1);
  await expect(app.notices).toBeEmpty();
});

test("Firefox's stack overflow ends the worker too @desktop", async ({ app, page }) => {
  await app.newGame({ Opponent: "human" });
  await app.play("h8");
  await page.workers()[0]?.evaluate(() => {
    performance.now = () => {
      throw Object.assign(new Error("too much recursion"), { name: "InternalError" });
    };
  });
  await app.choose("i9");
  await expect(app.notices).toContainText("has been restarted");
  await expect(app.stones).toHaveCount(2);
});
