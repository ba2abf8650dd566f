import { App, expect, test } from "./app";

test("a game outlasts a reload while the engine thinks, and a closed tab", async ({ app, page, context }) => {
  await app.newGame({ Opponent: "20" });
  await app.play("h8");
  await page.reload();
  await expect(app.stones).toHaveCount(2);
  await page.close();
  const again = new App(await context.newPage(), app.isTouch);
  await again.page.goto("");
  await expect(again.stones).toHaveCount(2);
});

test("two tabs that go different ways both keep their moves @desktop", async ({ app, page, context }) => {
  await app.newGame({ Opponent: "human" });
  await app.play("h8");
  const other = new App(await context.newPage(), false);
  await other.page.goto("");
  await expect(other.stones).toHaveCount(1);
  await other.play("i9");
  await page.evaluate(() => dispatchEvent(new Event("focus")));
  await expect(app.stones).toHaveCount(2);
  await app.play("a1 a2");
  await other.play("o1");
  await expect(other.notices).toContainText("Both versions");
  await app.visit("Games");
  await expect(page.getByRole("listitem")).toHaveText([/3 moves/, /4 moves/]);
});

test("two tabs each keep the link that they have opened @desktop", async ({ app, page, context }) => {
  await app.analyse("rule=renju&moves=h8");
  await new App(await context.newPage(), false).analyse("rule=renju&moves=h8i9");
  await page.reload();
  await expect(app.stones).toHaveCount(1);
});

test("a game that is analysed and changed is listed beside its study", async ({ app, page }) => {
  await app.newGame({ Opponent: "human" });
  await app.play("h8 i9");
  await app.press("Analyse");
  await expect(page.getByRole("button", { name: "2 i9" })).toBeVisible();
  await app.play("j7");
  await app.visit("Games");
  await expect(page.getByRole("listitem")).toHaveText([/Study.*3 moves/, /Game.*2 moves/]);
  await app.checkAccess();
});

test("a browser that refuses to store is told on, and the games can still be exported", async ({ app, page }) => {
  await page.addInitScript(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await app.newGame({ Opponent: "human" });
  await app.play("h8 i9");
  await expect(page.getByRole("alert")).toContainText("refuses to store");
  await app.visit("Games");
  expect(String(await app.download("Export all"))).toMatch(/B\[hh\].*W\[ig\]/s);
});

test("a worker that dies or hangs is replaced, with the game intact @desktop", async ({ app, page }) => {
  await app.newGame({ Opponent: "7" });
  await app.play("a1");
  await expect(app.stones).toHaveCount(2);
  await page.workers()[0]?.evaluate(() => close());
  await app.play("o15");
  await expect(app.stones).toHaveCount(4);
  await expect(app.notices).toContainText("has been restarted");

  await app.press("Analyse");
  await expect(app.board.locator(".chance")).toHaveCount(3);
  await page.workers()[0]?.evaluate(() => {
    setTimeout(() => {
      for (;;);
    });
  });
  await app.press("Back");
  await expect(app.stones).toHaveCount(3);
  await expect(app.board.locator(".chance")).toHaveCount(3);
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("after one visit it works offline, and can be installed", async ({ app, page, context }) => {
    await page.goto("");
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    const session = await context.newCDPSession(page);
    const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
    expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
    await session.send("Network.clearBrowserCache");
    await context.setOffline(true);
    await page.reload();
    await app.play("h8");
    await expect(app.stones).toHaveCount(2);
    await app.visit("Puzzles");
    await expect(app.status).toContainText("to win");
  });
});
