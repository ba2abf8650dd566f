import { expect, test } from "./app";

for (const rule of ["freestyle", "renju"]) {
  test(`a puzzle of ${rule} is failed, then solved, and that is kept`, async ({ app, page }) => {
    await page.goto("#/puzzles");
    await app.select({ Set: rule });
    await expect(page.getByRole("combobox", { name: "Set" })).toHaveValue(rule);
    await expect(page.getByRole("heading", { name: "0 of 150 solved" })).toBeVisible();
    await app.checkAccess();
    await app.choose((await app.at("a1", "stone").count()) > 0 ? "o15" : "a1");
    await expect(app.status).toContainText("That does not win");
    await app.press("Try again");
    while (!(await app.status.innerText()).includes("Solved")) {
      await app.press("Hint");
      await app.play(String(await app.board.locator(".hint").getAttribute("data-point")));
      await expect(app.status).not.toContainText("Thinking");
    }
    await page.reload();
    await expect(page.getByRole("heading", { name: "1 of 150 solved" })).toBeVisible();
    await expect(app.status).toContainText("Puzzle 2");
    await app.select({ Grade: "5" });
    await expect(app.status).toContainText("★★★★★");
    await app.press("Solution");
    await expect(app.board.locator(".winning-row")).toHaveCount(1);
  });
}

test("a shown solution and the place outlast a reload, and the puzzle comes back @desktop", async ({ app, page }) => {
  await page.goto("#/puzzles");
  await app.select({ "Go to": "6" });
  await expect(app.status).toContainText("Puzzle 7");
  await app.press("Solution");
  const points = await app.numberedPoints();
  await page.reload();
  await expect(app.status).toContainText(/Puzzle 7.*to try again/);
  await expect(page.getByRole("heading", { name: "0 of 150 solved" })).toBeVisible();
  for (const point of points.filter((_, index) => index % 2 === 0)) {
    await expect(app.status).not.toContainText("Thinking");
    await app.play(point);
  }
  await expect(app.status).toContainText("solved with help");
  await app.press("Next");
  await expect(app.status).toContainText("Puzzle 8");
  await page.clock.setFixedTime(Date.now() + 25 * 3600_000);
  await app.press("Next");
  await expect(app.status).toContainText("Puzzle 7");
});

test.describe(() => {
  test.use({ locale: "zh-CN" });

  test("a puzzle's comment and the cause of a damaged file are in Chinese @desktop", async ({ app, page }) => {
    await page.goto("#/puzzles");
    await app.press("分析");
    await expect(page.getByRole("textbox")).toHaveValue(/^[^A-Za-z]+难度 1 级/);
    await app.press("文件");
    await app.chooseFile("打开文件", "a.sgf", "(;B[zz])");
    await expect(page.getByRole("dialog")).toContainText("“zz”不是棋盘内的着法");
  });
});
