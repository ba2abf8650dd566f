import { expect, SHORT_GAME, test } from "./app";

test("a game against the engine has hints, undo and resigning", async ({ app, page }) => {
  await app.newGame({ Opponent: "12", "You play": "white", Columns: "19", Rows: "13" });
  await expect(app.stones).toHaveCount(1);
  await app.press("Hint");
  await app.play(String(await app.board.locator(".hint").getAttribute("data-point")));
  await expect(app.stones).toHaveCount(3);
  await expect(page.getByRole("log")).toContainText("Black plays");
  await app.press("Undo");
  await expect(app.stones).toHaveCount(1);
  await app.press("Resign");
  await app.checkAccess();
  await app.press("Resign");
  await expect(app.status).toContainText("White resigns, and Black wins");
});

test("two people play to a five, and review the game with one tap", async ({ app, page }) => {
  await app.newGame({ Opponent: "human" });
  await app.play(SHORT_GAME);
  await expect(app.status).toContainText("Black wins with five in a row");
  await expect(app.board.locator(".winning-row")).toHaveCount(1);
  await app.checkAccess();
  await app.press("Review");
  await expect(page.getByRole("heading", { name: /mistake/ })).toBeVisible();
});

test("a forbidden point says why, and takes no stone", async ({ app }) => {
  await app.newGame({ Opponent: "human", Rule: "renju" });
  await app.play("g8 a1 i8 a3 h7 a5 h9 o1");
  await expect(app.at("h8", "forbidden")).toBeVisible();
  await app.choose("h8");
  await expect(app.status.locator("[data-refusal]")).toContainText("h8 is forbidden: it makes two open threes");
  await expect(app.stones).toHaveCount(8);
});

test("terms that do not go together are refused with the reason @desktop", async ({ app, page }) => {
  await page.goto("");
  await app.press("New game");
  await app.select({ "Opening rule": "rif", Columns: "20" });
  await app.press("Start");
  await expect(page.getByRole("dialog")).toContainText("played on 15×15");
  await app.checkAccess();
});

test("a clock that runs out ends the game @desktop", async ({ app, page }) => {
  await app.newGame({ Opponent: "human", Clocks: "1+0" });
  await app.play("h8");
  await expect(page.getByRole("timer").nth(1)).toHaveText(/0:5\d/);
  await page.workers()[0]?.evaluate(() => {
    const now = performance.now.bind(performance);
    performance.now = () => now() + 60_000;
  });
  await app.choose("i9");
  await expect(app.status).toContainText("White is out of time");
  await page.reload();
  await expect(page.getByRole("timer").nth(1)).toHaveText("0:00");
});

test("a reload gives no time back @desktop", async ({ app, page }) => {
  await app.newGame({ Opponent: "human", Clocks: "1+0" });
  await app.play("h8");
  await page.evaluate(() => {
    const now = performance.now.bind(performance);
    performance.now = () => now() + 20_000;
  });
  await page.waitForTimeout(1500);
  await page.reload();
  await expect(app.stones).toHaveCount(1);
  expect(await page.getByRole("timer").nth(1).textContent()).toMatch(/0:[123]\d/);
});

test("a hint does not take the opponent's long time @desktop", async ({ app }) => {
  await app.newGame({ Opponent: "20", "Engine’s time a move": "30" });
  await app.newGame({ Opponent: "human" });
  await app.play("h8 i9 g9");
  await app.press("Hint");
  await expect(app.board.locator(".hint")).toBeVisible({ timeout: 20_000 });
});

test("a move takes a click, or two taps on one point", async ({ app, page }) => {
  await app.newGame({ Opponent: "human" });
  if (app.isTouch) {
    for (const point of ["h8", "h9"]) await app.board.tap({ position: await app.positionOf(point) });
    await expect(app.status).toContainText("Tap h9 again");
  } else {
    await app.board.hover({ position: await app.positionOf("h8") });
    await page.mouse.down();
    await app.board.hover({ position: await app.positionOf("h9") });
    await page.mouse.up();
  }
  await expect(app.at("h9", "ghost")).toBeVisible();
  await app.play("c3");
  await expect(app.stones).toHaveCount(1);
});

test("a game is played by keyboard, and heard @desktop", async ({ app, page }) => {
  await app.newGame({ Opponent: "human" });
  for (let stops = 0; stops < 6; stops += 1) await page.keyboard.press("Shift+Tab");
  await expect(app.board).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("log")).toContainText("Black plays h8.");
  for (const key of ["ArrowUp", "ArrowDown", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await expect(page.getByRole("log")).toContainText(/h9, empty.*h8, black stone.*White plays i8/);
  await page.keyboard.press("u");
  await expect(app.stones).toHaveCount(1);
});
