import { expect, test } from "./app";

for (const rule of ["freestyle", "renju"]) {
  test(`a puzzle of ${rule} is failed, then solved, and that is kept`, async ({ app, page }) => {
    await page.goto("#/puzzles");
    await app.select({ Rule: rule });
    await expect(page.getByRole("combobox", { name: "Rule" })).toHaveValue(rule);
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
