import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./app";

test("the rules have their pictures", async ({ app, page }) => {
  await page.goto("#/rules");
  await expect(page.locator("figure .forbidden")).toHaveCount(3);
  await expect(page.locator("figure .winning-row")).toHaveCount(1);
  await app.checkAccess();
});

test.describe(() => {
  test.use({ locale: "zh-CN", colorScheme: "dark" });

  test("the language and the theme follow the browser, until others are chosen", async ({ app, page }) => {
    await page.goto("#/analyse?rule=renju&moves=h8i9");
    await expect(page.getByRole("button", { name: "寻找必胜" })).toBeVisible();
    await app.press("暂停分析");
    await app.checkAccess();
    await app.press("设置");
    await app.select({ 主题: "light", 语言: "en" });
    await page.reload();
    await expect(page.getByRole("button", { name: "Find a win" })).toBeVisible();
    await expect(page.locator("html")).toHaveCSS("color-scheme", "light");
  });
});

test.describe(() => {
  test.use({ locale: "ru-RU" });

  test("only the language in use is fetched, and its keyboard has the shortcuts", async ({ page }) => {
    const fetched = new Set<string>();
    page.on("request", (request) => fetched.add(request.url()));
    await page.goto("");
    await expect(page.getByRole("button", { name: "Новая партия" })).toBeEnabled();
    expect([...fetched].filter((url) => url.endsWith(".json"))).toEqual([expect.stringMatching(/\/ru\b/)]);
    await page.locator("body").dispatchEvent("keydown", { key: "т", code: "KeyN" });
    await expect(page.getByRole("dialog", { name: "Новая партия" })).toBeVisible();
  });
});

test("the whole board is in sight, also on a phone that lies on its side", async ({ app, page }) => {
  await page.goto("");
  await expect(app.board).toBeInViewport({ ratio: 1 });
  await page.setViewportSize({ width: 640, height: 360 });
  await expect(app.board).toBeInViewport({ ratio: 1 });
  await expect(page.getByRole("button", { name: "New game" })).toBeInViewport();
  await app.checkAccess();
});

test("the site is under 1.5 MB besides the weights and the languages @desktop", () => {
  const files = readdirSync("dist", { recursive: true, encoding: "utf8" }).filter(
    (name) => !/weights|\.json$/.test(name),
  );
  expect(files.reduce((sum, name) => sum + statSync(join("dist", name)).size, 0)).toBeLessThan(1_500_000);
});

test("the engine searches the nodes that the native one does @desktop", async ({ app, page }) => {
  await page.goto("#/bench");
  await app.press("Measure the speed");
  await expect(page.locator("pre")).toContainText("301758 nodes", { timeout: 80_000 });
});
