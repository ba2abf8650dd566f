// Downloads that are slow or fail, and the copy for offline use.

import { appendFileSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { BrowserContext } from "@playwright/test";
import { App, expect, test } from "./app";
import { type Site, serveCopy } from "./site";

/** Holds back the files whose names begin so, until the function that it gives is called. */
async function holdBack(context: BrowserContext, name: string): Promise<() => void> {
  let arrive = () => {};
  const arrival = new Promise<void>((resolve) => {
    arrive = resolve;
  });
  await context.route(`**/${name}*`, (route) => arrival.then(() => route.continue()));
  return arrive;
}

for (const late of ["core_bg", "fivefold.weights"]) {
  test(`the board takes a move before ${late} has arrived, and the engine answers after`, async ({
    app,
    page,
    context,
  }) => {
    const arrive = await holdBack(context, late);
    await page.goto("");
    await app.play("h8");
    await expect(app.status).toContainText("Loading…");
    await expect(app.notices).toContainText("Downloading");
    arrive();
    await expect(app.stones).toHaveCount(2);
    await expect(app.at("h8", "stone")).toBeVisible();
    await expect(app.notices).toBeEmpty();
  });
}

for (const lost of ["main-", "core_bg", "fivefold.weights"]) {
  test(`a failed download of ${lost} is told, and tried again @desktop`, async ({ app, page, context }) => {
    await context.route(`**/${lost}*`, (route) => route.abort());
    await page.goto("");
    await app.play("h8");
    await expect(app.notices).toContainText("could not be downloaded");
    await context.unrouteAll();
    await app.press("Try again");
    await expect(app.stones).toHaveCount(2);
    await expect(app.notices).toBeEmpty();
  });
}

test("the engine's download is not on its clock @desktop", async ({ app, page, context }) => {
  await holdBack(context, "fivefold.weights");
  await app.newGame({ Clocks: "1+0" });
  await app.play("h8");
  await page.waitForTimeout(1500);
  expect(await page.getByRole("timer").nth(1).textContent()).toBe("1:00");
});

test("a saved game takes no moves while it loads @desktop", async ({ app, page, context }) => {
  await app.newGame({ Opponent: "human" });
  await app.play("h8");
  const arrive = await holdBack(context, "core_bg");
  await page.reload();
  await expect(app.status).toContainText("Loading…");
  await app.choose("a1");
  await expect(app.stones).toHaveCount(0);
  arrive();
  await expect(app.stones).toHaveAttribute("data-point", "h8");
});

test("a language is downloaded only when it is used @desktop", async ({ app, page, context }) => {
  const files: string[] = [];
  page.on("request", (request) => request.url().endsWith(".json") && files.push(request.url()));
  await app.analyse();
  expect(files).toEqual([]);
  await context.route("**/*.json", (route) => route.abort());
  await app.press("Settings");
  await app.select({ Language: "zh-Hans" });
  await app.press("Close");
  await expect(app.notices).toContainText("language could not be downloaded");
  await context.unrouteAll();
  await app.press("Try again");
  await app.press("设置");
  await expect(page.getByRole("dialog")).toContainText("语言模型");
});

test.describe(() => {
  test.use({ serviceWorkers: "allow", locale: "zh-CN" });

  test("a language that has been used works offline @desktop", async ({ app, page, context }) => {
    await page.goto("");
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await (await context.newCDPSession(page)).send("Network.clearBrowserCache");
    await context.setOffline(true);
    await page.reload();
    await expect(app.status).toContainText("轮到你了");
  });
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });
  let site: Site;
  test.beforeEach(async () => {
    site = await serveCopy();
  });
  test.afterEach(() => site.close());

  test("the offline copy is made after a failed first try @desktop", async ({ page }) => {
    const assets = join(site.folder, "assets");
    const hide = (part: string): (() => void) => {
      const file = join(assets, String(readdirSync(assets).find((name) => name.includes(part))));
      renameSync(file, `${file}.hidden`);
      return () => renameSync(`${file}.hidden`, file);
    };
    const [showWeights, showPuzzles] = [hide("weights"), hide("renju")];
    await page.goto(site.url);
    await expect(page.getByRole("status")).toContainText("could not be downloaded");
    showWeights();
    const worker = page.context().waitForEvent("serviceworker");
    await page.evaluate(() => dispatchEvent(new Event("online")));
    await worker;
    await expect.poll(() => page.evaluate(async () => !(await navigator.serviceWorker.getRegistration()))).toBe(true);
    showPuzzles();
    await page.evaluate(() => dispatchEvent(new Event("online")));
    await page.waitForFunction(() => navigator.serviceWorker.controller);
  });

  test("an update reloads only the tab that asks, and other pages are left alone @desktop", async ({
    page,
    context,
  }) => {
    await page.goto(site.url);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    const tabs = [new App(page, false), new App(await context.newPage(), false)] as const;
    await tabs[1].page.goto(site.url);
    for (const tab of tabs) await tab.page.evaluate(() => document.body.classList.add("old"));
    appendFileSync(join(site.folder, "sw.js"), "\n// The next version.\n");
    await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    // A tab looks for updates only once its engine has loaded, so the second must have heard before the first reloads.
    await expect(tabs[1].notices).toContainText("A new version");
    for (const tab of tabs) {
      await expect(tab.notices).toContainText("A new version");
      await expect(tab.page.locator("body")).toHaveClass("old");
      await tab.press("Reload");
      await expect(tab.page.locator("body")).not.toHaveClass("old");
    }
    writeFileSync(join(site.folder, "club.html"), "<h1>Our club</h1>");
    await page.goto(`${site.url}club.html`);
    await expect(page.getByRole("heading")).toHaveText("Our club");
  });
});
