import { expect, test } from "./app";

const STUDY =
  "(;FF[4]GM[4]SZ[15]RU[renju]GN[Mine];B[hh];W[ig]C[Stay <b>close</b>.];B[jg](;W[gi];B[kh])(;W[ih];B[ii]C[Even]))";

test("a study is drilled, and a backup carries the progress to another browser", async ({ app, page }) => {
  await app.analyse();
  await app.press("File");
  await app.chooseFile("Open a file", "mine.sgf", STUDY);
  await expect(app.stones).toHaveCount(5);
  await app.press("File");
  await app.press("Drill");
  await expect(page.getByText("0 due · 4 new · 0 known")).toBeVisible();
  await app.play("h8");
  await app.choose("c3");
  await expect(app.status).toContainText("c3 leaves the study");
  await expect(app.at("j9", "hint")).toBeVisible();
  await expect(page.locator(".drill-comments")).toHaveText("i9 Stay <b>close</b>.");
  await app.checkAccess();

  // The mirror image of j9 and k8.
  await app.play("i10 h11");
  await expect(app.status).toContainText("The line is done");
  await page.reload();
  await expect(page.getByText("1 due · 1 new · 2 known")).toBeVisible();
  await app.select({ "You play": "white" });
  await expect(page.getByText("0 due · 2 new · 0 known")).toBeVisible();
  await app.select({ "You play": "black" });
  await expect(page.getByText("1 due · 1 new · 2 known")).toBeVisible();

  const address = page.url();
  await app.visit("Games");
  const backup = await app.download("Export all");
  await page.evaluate(
    () => new Promise((resolve) => indexedDB.deleteDatabase("fivefold").addEventListener("success", resolve)),
  );
  await page.reload();
  await app.chooseFile("Open a file", "backup.jsonl", backup);
  await expect(app.notices).toContainText("3 drilled positions restored.");
  await page.goto(address);
  await expect(page.getByText("1 due · 1 new · 2 known")).toBeVisible();
});
