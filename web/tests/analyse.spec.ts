import { expect, test } from "./app";

test("analysis shows lines, chances and a bar, until it is paused", async ({ app, page }) => {
  await app.analyse("rule=renju&moves=h8i9j7");
  await app.select({ "Number of lines": "2" });
  await app.press("Start the analysis");
  await expect(app.board.locator(".chance")).toHaveCount(2);
  await expect(page.getByRole("img", { name: /Black’s chance: \d+%/ })).toBeVisible();
  await app.press("Pause the analysis");
  await expect(page.locator(".figures")).toHaveAttribute("data-busy", "false");
  await app.checkAccess();
  await page.getByRole("list", { name: "Best lines" }).getByRole("button").first().click();
  await expect(app.stones).toHaveCount(4);
});

test("analysis goes on when another study opens at the same position @desktop", async ({ app, page }) => {
  await app.analyse();
  await app.press("Start the analysis");
  await app.press("File");
  await app.press("New board");
  await app.press("Start");
  await expect(page.locator(".figures")).toContainText(/Depth 1[2-9]/);
  await expect(page.locator(".figures")).toHaveAttribute("data-busy", "true");
});

test("variations, comments and marks are kept, and can be undone", async ({ app, page }) => {
  const comment = '<img src=x onerror="alert(1)"> ] \\ 好';
  await app.analyse();
  await app.play("h8 i9");
  await page.getByRole("textbox", { name: "Comment" }).fill(comment);
  await app.press("Back");
  await expect(app.stones).toHaveCount(1);
  await app.play("h9");
  await app.press("Edit");
  await app.press("Triangle");
  await app.choose("h8");
  await expect(app.at("h8", "sign")).toBeVisible();
  await app.checkAccess();
  await app.press("Delete from here");
  await expect(app.stones).toHaveCount(1);
  await app.press("Undo");
  await expect(app.at("h8", "sign")).toBeVisible();
  await page.reload();
  await expect(app.at("h8", "sign")).toBeVisible();
  await app.press("2 i9");
  await expect(page.getByRole("textbox", { name: "Comment" })).toHaveValue(comment);
});

test("a position is set up, turned, mirrored and shared", async ({ app, page }) => {
  await app.analyse("rule=renju");
  await app.press("Edit");
  await app.press("Set up white stones");
  await app.play("b1 c1");
  await app.press("Give White the move");
  await app.press("Turn");
  await expect(app.at("a14", "stone")).toBeVisible();
  await app.press("Mirror");
  await expect(app.at("o14", "stone")).toBeVisible();
  await app.press("File");
  await app.play("h8");
  await app.press("Copy a link");
  await expect(app.notices).toContainText("Copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link).toMatch(/#\/analyse\?rule=renju&size=15x15&setup=\/o1[34]o1[34]\/white&moves=h8$/);
  await page.goto("icon.svg");
  await page.goto(link);
  await expect(app.board.locator(".stone.on-white")).toHaveCount(3);
  await page.goto("#/analyse?rule=renju&moves=h8h8");
  await expect(app.notices).toContainText("The link is damaged: the point h8 is occupied");
});

test("the solver puts a win and the defences in the tree, and can be stopped", async ({ app, page }) => {
  const comment = page.getByRole("textbox", { name: "Comment" });
  await app.analyse("rule=freestyle&moves=h8a1i8a15j8");
  await app.press("What defends?");
  await expect(comment).toHaveValue(/Every move but g8 and k8 loses/);
  await app.play("o1");
  await app.press("Find a win");
  await expect(comment).toHaveValue(/Black wins with/);
  await app.press("To the end");
  await expect(app.board.locator(".winning-row")).toHaveCount(1);

  await page.goto("#/analyse?rule=freestyle&size=20&moves=j10k11k9i11j11j12l10m11h12i10l9m9k13h9");
  await expect(app.stones).toHaveCount(14);
  await page.keyboard.press("d");
  await expect(comment).not.toBeEditable();
  await page.keyboard.press("Escape");
  await expect(page.locator(".finding")).toBeVisible();
  await expect(comment).toBeEditable();
});

test("the solver's comment turns with the board, and another rule can be undone @desktop", async ({ app, page }) => {
  const comment = page.getByRole("textbox", { name: "Comment" });
  await app.analyse("rule=freestyle&moves=h8a1i8a15j8");
  await app.press("What defends?");
  await expect(comment).toHaveValue(/but g8 and k8/);
  await page.keyboard.press("m");
  await expect(comment).toHaveValue(/but i8 and e8/);
  await app.press("File");
  await app.press("Details");
  await app.select({ Rule: "renju" });
  await app.press("Apply");
  await expect(page.locator(".file-name")).toContainText("Renju");
  await app.press("Undo");
  await expect(page.locator(".file-name")).toContainText("Freestyle");
  await app.press("Undo");
  await expect(app.at("j8", "stone")).toBeVisible();
});

test("fewer lines stay in their card @desktop", async ({ app, page }) => {
  const lines = page.getByRole("list", { name: "Best lines" }).getByRole("listitem");
  await app.analyse("rule=renju&moves=h8i9j7");
  await app.select({ "Number of lines": "8" });
  await app.press("Start the analysis");
  await expect(lines).toHaveCount(8);
  await app.press("Pause the analysis");
  await app.select({ "Number of lines": "1" });
  await expect(lines).toHaveCount(1);
});

test("the steps, the tabs and the comment are in sight together @desktop", async ({ app, page }) => {
  const comment = page.getByRole("textbox", { name: "Comment" });
  await app.analyse("rule=renju&moves=h8i9j7");
  await comment.fill("A long comment. ".repeat(20));
  await expect.poll(() => comment.evaluate((field) => field.scrollHeight - field.clientHeight)).toBe(0);
  await comment.fill("Short.");
  for (const size of [
    { width: 390, height: 720 },
    { width: 360, height: 560 },
  ]) {
    await page.setViewportSize(size);
    for (const inSight of [comment, page.getByRole("button", { name: "Find a win" })]) {
      await inSight.evaluate((element) => element.scrollIntoView({ block: "nearest" }));
      await expect(inSight).toBeInViewport({ ratio: 0.95 });
      for (const name of ["Back", "Forward", "Moves", "File"]) {
        await expect(page.getByRole("button", { name, exact: true })).toBeInViewport({ ratio: 1 });
      }
    }
  }
});

test("the explorer tells of missing results and other boards, and lists all games @desktop", async ({ app, page }) => {
  const games = Array.from({ length: 40 }, (_, index) => `(;PB[P${index}]${index < 2 ? "RE[W+]" : ""};B[hh])`);
  await app.analyse();
  await app.press("Explorer");
  await app.chooseFile("Open a collection", "club.sgf", `${games.join("")}(;SZ[20]PB[Big];B[jj])`);
  await expect(page.getByRole("row", { name: /All 40/ })).toContainText("2 with a result");
  await app.press("Show more");
  await expect(page.getByRole("button", { name: /P\d+ –/ })).toHaveCount(40);
  await app.press("Go to 20×20");
  await page.getByRole("button", { name: /Big/ }).click();
  await expect(page.locator(".game-name")).toContainText("Big");
  await expect(page.getByRole("button", { name: "1 j11" })).toBeVisible();
});

test("the explorer counts a collection in any orientation, and opens its games", async ({ app, page }) => {
  const games = "(;PB[Anna]PW[<b>Bo]RE[B+];B[hh];W[hg];B[ig])(;PB[Cy]RE[W+];B[hh];W[gh];B[gg];W[aa])(;B[zz])";
  await app.analyse("rule=freestyle&moves=h8h9");
  await app.press("Explorer");
  await app.chooseFile("Open a collection", "club.sgf", games);
  await expect(page.getByRole("row", { name: /i9 2 Black won 1, 0 were drawn, and White won 1/ })).toBeVisible();
  await expect(page.getByRole("button", { name: /Anna – <b>Bo/ })).toBeVisible();
  await expect(app.notices).toContainText("1 game is skipped");
  await app.checkAccess();
  await app.press("Close");
  await page.getByRole("textbox", { name: /this player/ }).fill("cy");
  await expect(page.getByRole("button", { name: /Anna/ })).toHaveCount(0);
  await page.getByRole("button", { name: /Cy/ }).click();
  await app.press("To the end");
  await expect(app.stones).toHaveCount(4);
  await expect(app.at("h9", "stone")).toBeVisible();
});
