import { App, expect, test } from "./app";
import released from "./release-0.3.0.json" with { type: "json" };

test("a backup brings back a game with its opponent and clocks, a study's name and a puzzle's result", async ({
  app,
  page,
  browser,
  baseURL,
}) => {
  await app.newGame({ Clocks: "5+3" });
  await app.play("h8");
  await expect(app.stones).toHaveCount(2);
  await app.visit("Games");
  await app.chooseFile("Open a file", "notes.sgf", "(;RU[renju];B[hh]C[250\\ms])");
  await expect(page.getByRole("textbox", { name: "Comment" })).toHaveValue("250ms");
  await app.visit("Puzzles");
  await app.press("Solution");
  await app.visit("Games");
  await expect(page.getByText("You have no backup yet")).toBeVisible();
  await expect(page.getByRole("listitem")).toHaveCount(2);
  const rows = await page.getByRole("listitem").allTextContents();
  const backup = await app.download("Export all");
  await expect(page.getByText(/Last backup/)).toBeVisible();

  const context = await browser.newContext({ baseURL, locale: "en-GB", serviceWorkers: "block" });
  const empty = new App(await context.newPage(), false);
  await empty.page.goto("#/games");
  for (const told of [/2 games added.*1 puzzle restored/, /2 were here already/]) {
    await empty.chooseFile("Open a file", "backup.jsonl", backup);
    await expect(empty.notices).toContainText(told);
    await expect(empty.page.getByRole("listitem")).toHaveText(rows);
  }
  await empty.page.getByRole("link", { name: /Game ·/ }).click();
  await expect(empty.page.getByRole("timer").first()).toHaveText(/5:0\d|4:\d\d/);
  await empty.play("a1");
  await expect(empty.stones).toHaveCount(4);
  await empty.visit("Puzzles");
  await expect(empty.page.getByRole("option", { name: "Puzzle 1 · to try again" })).toHaveCount(1);
  await context.close();
});

test("an SGF of many games is added once, without its damaged ones, and can be played on", async ({ app, page }) => {
  const { game1, study1 } = released.records;
  const file = `(;FF[4];B[zz])\n${game1}(;FF[4];B[hh]\n${study1}`;
  await page.goto("#/games");
  for (const told of [/2 games added.*2 damaged games are skipped/, /2 were here already/]) {
    await app.chooseFile("Open a file", "fivefold.sgf", file);
    await app.press("Add all to my games");
    await expect(app.notices).toContainText(told);
    await expect(page.getByRole("listitem")).toHaveCount(2);
  }
  expect(String(await app.download("Save as SGF"))).toMatch(/PB\[human\].*直指/s);
  await page.getByRole("listitem").first().getByRole("link").click();
  await app.press("File");
  await app.press("Play on from here");
  await app.select({ "You play": "white" });
  await app.press("Start");
  await expect(app.status).toContainText("Your move");
  await expect(app.stones).toHaveCount(3);
});

test("a double tap deletes one row, which outlasts a reload in the bin", async ({ app, page }) => {
  await page.goto("#/games");
  await app.chooseFile("Open a file", "three.sgf", "(;GN[One];B[aa])(;GN[Two];B[bb])(;GN[Three];B[cc])");
  await app.press("Add all to my games");
  await page.getByRole("button", { name: "Delete One" }).dblclick({ delay: 80 });
  await expect(page.getByText("Bin (1)")).toBeVisible();
  await app.press("Undo");
  await app.press("Delete Two");
  await app.press("Delete Three");
  await expect(page.getByText("Bin (2)")).toBeVisible();
  await page.reload();
  await expect(page.getByRole("listitem")).toHaveText([/One/]);
  await page.getByText("Bin (2)").click();
  await app.checkAccess();
  await page.getByRole("button", { name: "Restore" }).first().click();
  await app.press("Empty the bin");
  await app.press("Delete for good");
  await expect(page.getByRole("listitem")).toHaveText([/One/, /Two/]);
});

test("a lost connection to the store empties neither the board nor the list @desktop", async ({ app, page }) => {
  await page.addInitScript(() => {
    const transaction = IDBDatabase.prototype.transaction;
    IDBDatabase.prototype.transaction = function (...parts) {
      if (sessionStorage.getItem("lost")) throw new DOMException("lost", "UnknownError");
      addEventListener("drop-connections", () => this.close());
      return transaction.apply(this, parts);
    };
  });
  await app.newGame({ Opponent: "human" });
  await app.play("h8");
  await page.evaluate(() => dispatchEvent(new Event("drop-connections")));
  await app.visit("Games");
  await expect(page.getByRole("listitem")).toHaveText([/1 move/]);
  await page.evaluate(() => {
    sessionStorage.setItem("lost", "yes");
    dispatchEvent(new Event("focus"));
  });
  await expect(app.notices).toContainText("cannot read your games");
  await expect(page.getByRole("listitem")).toHaveCount(1);
  await app.visit("Play");
  await app.play("i9");
  await expect(page.getByRole("alert")).toContainText("refuses to store");
  await page.evaluate(() => {
    sessionStorage.removeItem("lost");
    dispatchEvent(new Event("focus"));
  });
  await expect(page.getByRole("alert")).toBeEmpty();
  await page.reload();
  await expect(app.stones).toHaveCount(2);
});

test("the browser is asked to keep the data, and a backup falls due @desktop", async ({ app, page }) => {
  await page.addInitScript(() => {
    navigator.storage.persist = async () => {
      document.title = "asked";
      return false;
    };
  });
  await app.newGame({ Opponent: "human" });
  await app.play("h8");
  await expect(page).toHaveTitle("asked");
  await page.clock.setFixedTime(Date.now() + 2 * 24 * 3600_000);
  await page.reload();
  await expect(app.notices).toContainText("time for a backup");
  expect(String(await app.download("Back up"))).toContain("B[hh]");
});

test("what release 0.3.0 has stored opens whole @desktop", async ({ app, page }) => {
  await page.goto("icon.svg");
  await page.evaluate(async (stored) => {
    for (const [name, value] of Object.entries(stored.localStorage)) localStorage.setItem(name, value);
    const opening = indexedDB.open("fivefold", 1);
    opening.onupgradeneeded = () => {
      const entries = opening.result.createObjectStore("entries", { keyPath: "id" });
      for (const entry of stored.entries) entries.put(entry);
      for (const name of ["records", "puzzles"] as const) {
        const store = opening.result.createObjectStore(name);
        for (const [key, value] of Object.entries(stored[name])) store.put(value, key);
      }
    };
    await new Promise((resolve) => opening.addEventListener("success", resolve));
    opening.result.close();
  }, released);
  await page.goto("");
  await expect(app.stones).toHaveCount(2);
  await expect(page.getByRole("timer").nth(1)).toHaveText("4:00");
  await app.visit("Analyse");
  await expect(page.getByRole("textbox", { name: "Comment" })).toHaveValue("直指 Прямой");
  await app.visit("Puzzles");
  await expect(page.getByRole("heading", { name: "2 of 150 solved" })).toBeVisible();
  await expect(page.getByRole("option", { name: /Puzzle \d+ · solved/ })).toHaveText([/solved$/, /with help/]);
  await app.visit("Games");
  await expect(page.getByRole("listitem")).toHaveText([/old.lib/, /Game · Renju · 2 moves/]);
  const lines = String(await app.download("Export all"))
    .trim()
    .split("\n");
  expect(lines.slice(1, 3).map((line) => JSON.parse(line))).toMatchObject([
    { entry: released.entries[1], sgf: released.records.study1 },
    { entry: released.entries[0], sgf: released.records.game1 },
  ]);
});
