import { expect, test } from "./app";

test("SGF, .lib and .psq are saved and opened again, and say what they leave out", async ({ app, page }) => {
  await app.analyse();
  await app.press("File");
  await app.chooseFile("Open a file", "game.sgf", "(;SZ[15]RU[renju];B[hh];W[ig]C[好];B[ji])");
  for (const format of ["sgf", "lib", "psq"]) {
    await expect(page.getByRole("textbox", { name: "Comment" })).toBeVisible();
    await app.press("File");
    await app.press("Save a file");
    await app.select({ Format: format });
    const bytes = await app.download("Save");
    expect(bytes.includes("好")).toBe(format !== "psq");
    if (format === "psq") await expect(app.notices).toContainText(/\.psq has no place for them: .*comments/);
    while ((await app.notices.getByRole("button").count()) > 0) await app.notices.getByRole("button").first().click();
    await app.chooseFile("Open a file", `game.${format}`, bytes);
    await expect(page.getByRole("button", { name: "3 j7" })).toBeVisible();
    while ((await app.notices.getByRole("button").count()) > 0) await app.notices.getByRole("button").first().click();
  }
});

test("text in an unknown encoding is shown once the user has chosen one", async ({ app, page }) => {
  const gbk = Buffer.concat([Buffer.from("(;RU[renju];B[hh]C["), Buffer.from("bdfbcad6", "hex"), Buffer.from("])")]);
  await page.goto("#/games");
  await app.chooseFile("Open a file", "old.sgf", gbk);
  await app.select({ Encoding: "gbk" });
  await expect(page.getByRole("blockquote")).toHaveText("禁手");
  await app.checkAccess();
  await app.press("Open");
  await expect(page.getByRole("textbox", { name: "Comment" })).toHaveValue("禁手");
});

test("a bad file gets its cause, and changes nothing", async ({ app, page }) => {
  await app.analyse("rule=freestyle&moves=h8");
  await app.press("File");
  await app.chooseFile("Open a file", "cut.sgf", "(;B[hh];W[ig]C[never closed");
  await expect(page.getByRole("dialog")).toContainText("a value has no closing ]");
  await app.press("Close");
  await app.play("i9");
  await expect(app.stones).toHaveCount(2);
});

test("moves are pasted and copied, a file is dropped, and a picture is saved", async ({ app, page }) => {
  await app.analyse("rule=renju");
  await page.evaluate(() => navigator.clipboard.writeText("1. H8 i9 2. j7"));
  await page.keyboard.press("ControlOrMeta+v");
  await expect(app.stones).toHaveCount(3);
  await app.press("File");
  await expect(page.locator(".file-name")).toContainText("Renju");
  await app.press("Copy the moves");
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe("h8i9j7");
  await app.notices.getByRole("button").click();
  expect((await app.download("Save a picture")).subarray(1, 4).toString()).toBe("PNG");
  await app.press("Paste");
  await page.getByRole("textbox", { name: /Moves such as/ }).fill("(;RU[caro];B[aa])");
  await app.press("Open");
  await expect(app.at("a15", "stone")).toBeVisible();
  await app.press("File");
  await expect(page.locator(".file-name")).toContainText("Caro");

  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["Piskvorky 20x20, 11:11, 0\n10,10,0\n11,11,0\n"], "dropped.psq"));
    return transfer;
  });
  await app.board.dispatchEvent("drop", { dataTransfer });
  await expect(app.board).toHaveAccessibleName(/20 by 20/);
  await expect(app.stones).toHaveCount(2);
});

test("a large library shows its current line with the forks @desktop", async ({ app, page }) => {
  const letters = [..."abcdefg"];
  const moves = (color: string, row: string, rest: string) =>
    letters.map((x) => `(;${color}[${x}${row}]${rest})`).join("");
  await app.analyse();
  await app.press("File");
  await app.chooseFile(
    "Open a file",
    "wide.sgf",
    `(;RU[freestyle]${moves("B", "a", moves("W", "c", moves("B", "e", moves("W", "g", ""))))})`,
  );
  await app.press("2 f13");
  await expect(app.at("f13", "stone")).toBeVisible();
  await expect(page.getByRole("navigation", { name: "Variations" }).getByRole("button")).toHaveCount(1 + 4 * 7);
});

test("links are pasted, an empty box is refused, and a strange address is explained", async ({ app, page }) => {
  const paste = async (text: string): Promise<void> => {
    await app.press("File");
    await app.press("Paste");
    await page.getByRole("textbox", { name: /Moves such as/ }).fill(text);
    await app.press("Open");
  };
  await app.analyse("rule=renju");
  await paste("https://www.playok.com/p/?g=gm+h8i9j6");
  await expect(app.stones).toHaveCount(3);
  await paste("https://example.org/fivefold/#/analyse?rule=caro&size=19x19&moves=a1b2");
  await expect(app.board).toHaveAccessibleName(/19 by 19/);
  await paste(" ");
  await expect(page.getByRole("dialog")).toContainText("there are no moves in it");
  await app.press("Close");
  await expect(app.stones).toHaveCount(2);
  for (const screen of ["analyse", "play"]) {
    await page.goto(`#/${screen}/elsewhere`);
    await expect(app.notices).toContainText("this browser does not have");
    await app.press("Close");
  }
});

test("a file's name can be cleared, and a game of a .rif is named by its players @desktop", async ({ app, page }) => {
  await page.goto("#/games");
  await app.chooseFile("Open a file", "notes.sgf", "(;RU[renju];B[hh])");
  await app.press("File");
  await app.press("Details");
  await expect(page.getByRole("textbox", { name: "Name" })).toHaveValue("notes.sgf");
  await page.getByRole("textbox", { name: "Name" }).fill("");
  await app.press("Apply");
  await expect(page.locator(".file-name")).toContainText("Untitled");
  const players = '<players><player id="1" name="Anna"/></players>';
  const games = '<games><game id="77" black="1"><move>h8</move></game></games>';
  await app.chooseFile("Open a file", "a.rif", `<database>${players}${games}</database>`);
  await expect(page.locator(".game-name b")).toHaveText("Anna – ?");
});

test("a library that is opened through the explorer is saved in its encoding @desktop", async ({ app, page }) => {
  const gbk = Buffer.from("bdfbcad6", "hex");
  const header = Buffer.from(`ff52656e4c6962ff0300${"ff".repeat(10)}`, "hex");
  await app.analyse("rule=renju");
  await app.press("Explorer");
  await app.chooseFile(
    "Open a collection",
    "a.lib",
    Buffer.concat([header, Buffer.from([0x78, 0x48]), gbk, Buffer.alloc(2)]),
  );
  await app.select({ Encoding: "gbk" });
  await page.getByRole("button", { name: /1 move/ }).click();
  await expect(page.getByRole("button", { name: "1 h8" })).toBeVisible();
  await app.play("a1");
  await app.press("File");
  await app.press("Save a file");
  await app.select({ Format: "lib" });
  expect((await app.download("Save")).includes(gbk)).toBe(true);
});
