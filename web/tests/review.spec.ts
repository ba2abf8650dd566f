import { App, expect, test } from "./app";

/** White ignores a three, and Black twice misses a five. */
const CARELESS = "h8h9i8i9j8a1k8a2c3a3c4a5g8";

async function review(app: App, moves: string, [file, button] = ["File", "Review"]): Promise<void> {
  await app.page.goto(`#/analyse?rule=freestyle&moves=${moves}`);
  await app.press(file);
  await app.press(button);
  await expect(app.page.locator(".faults")).toBeAttached({ timeout: 80_000 });
}

test("a mistake has its reason, its stones, its punishment and a better line", async ({ app, page }) => {
  await review(app, CARELESS);
  await app.press("White");
  await page.getByRole("button", { name: /Move 6: White a1.*Blunder/ }).click();
  await expect(app.status).toContainText("Black had an open three, h8 to j8, and a1 does not stop it.");
  await expect(app.board.locator(".evidence")).toHaveCount(3);
  await expect(page.getByRole("button", { name: "Try again" })).toBeInViewport({ ratio: 1 });
  await expect(page.getByRole("button", { name: /Move \d+: Black/ })).toHaveCount(0);
  await app.checkAccess();
  await app.press("Punishment");
  await expect(app.status).toContainText("Black can win with");
  await expect(app.board.locator(".winning-row")).toHaveCount(1);
  await app.press("Better move");
  await expect(app.status).toContainText(/Better was [gk]8/);

  await app.press("Black");
  await expect(page.getByRole("button", { name: /the worst/ })).toHaveCount(1);
  await page.getByRole("button", { name: /Move 9: Black c3.*had a four, h8 to k8/ }).click();
  await app.press("Try again");
  await expect(app.status).toContainText("Find a better move than c3");
  await app.play("b2");
  await expect(app.status).toContainText(/a mistake too.*b2 does not make five/);
  await app.press("Try again");
  await expect(app.stones).toHaveCount(8);
  await app.play("l8");
  await expect(app.status).toContainText("a good move");
  await app.press("Analyse");
  await app.press("9 c3");
  await expect(page.getByRole("textbox", { name: "Comment" })).toHaveValue(/^Blunder.*could have won with/s);
});

test("one game gets one review @desktop", async ({ app, page }) => {
  const summary = async (): Promise<string[]> => [
    await page.locator(".faults").innerText(),
    String(await page.locator(".chart polygon").getAttribute("points")),
  ];
  await review(app, "h8i9j7g9h9h10i8g8j8k8g10f11i6k7");
  const first = await summary();
  await review(app, "h8i9j7g9h9h10i8g8j8k8g10f11i6k7");
  expect(await summary()).toEqual(first);
  await page.reload();
  await expect(page.locator(".faults")).toBeVisible();
  expect(await summary()).toEqual(first);
});

test("a player's mistakes become puzzles, and are in the backup @desktop", async ({ app, page, browser, baseURL }) => {
  await page.goto("#/games");
  const moves = ";B[hh];W[hg];B[ih];W[ig];B[jh];W[ao];B[kh];W[an];B[gh]";
  await app.chooseFile("Open a file", "mine.sgf", `(;RU[freestyle]PB[club]PW[human]${moves})`);
  await app.press("File");
  await app.press("Review");
  await expect(page.getByRole("button", { name: "You", exact: true })).toHaveAttribute("aria-pressed", "true");
  await expect(app.status).toContainText("White a1");
  await page.getByRole("button", { name: /Practise/ }).click();
  await expect(app.status).toContainText("White to defend");
  await expect(app.status).not.toContainText("Thinking");
  await app.choose("o15");
  await expect(app.status).toContainText("That does not defend");
  await app.press("Try again");
  await app.press("Hint");
  await app.play(String(await app.board.locator(".hint").getAttribute("data-point")));
  await expect(app.status).toContainText("Solved");
  const progress = await page.getByRole("heading", { name: /1 of \d solved/ }).innerText();
  await app.visit("Games");
  const backup = await app.download("Export all");

  const context = await browser.newContext({ baseURL, locale: "en-GB", serviceWorkers: "block" });
  const empty = new App(await context.newPage(), false);
  await empty.page.goto("#/puzzles");
  await empty.select({ Set: "own" });
  await expect(empty.page.getByText(/Review one of your games/)).toBeVisible();
  await empty.visit("Games");
  await empty.chooseFile("Open a file", "backup.jsonl", backup);
  await expect(empty.notices).toContainText("restored");
  await empty.visit("Puzzles");
  await expect(empty.page.getByRole("heading", { name: progress })).toBeVisible();
  const count = await empty.page.getByRole("option", { name: /Puzzle \d/ }).count();
  await empty.press("Remove this puzzle");
  await expect(empty.page.getByRole("option", { name: /Puzzle \d/ })).toHaveCount(count - 1);
  await context.close();
});

test.describe(() => {
  test.use({ locale: "zh-CN" });

  test("a reason is told in Chinese @desktop", async ({ app, page }) => {
    await review(app, CARELESS, ["文件", "复盘"]);
    await app.press("白方");
    await expect(page.locator(".faults")).toContainText("黑方已有活三（h8 至 j8），a1 没有挡住。");
  });
});
