import { expect, test } from "./app";

test("the tab Opening advises at each stage of an opening rule", async ({ app, page }) => {
  const plan = page.getByRole("table", { name: "Best play" });
  await app.analyse("rule=renju&moves=h8h9h6");
  await app.press("Opening");
  await app.press("Start the analysis");
  await expect(plan).toContainText(/Place.*Declare.*Offer.*Keep/);
  await expect(page.locator(".fifths tbody tr").nth(2)).toBeAttached();
  await app.checkAccess();

  await app.play("i10");
  await expect(page.locator(".fifths tbody tr")).toHaveCount(1);
  await expect(page.locator(".fifths td span").first()).toContainText("i7");
  await expect(app.board.locator(".chance")).toHaveCount(8);
  await page.getByLabel("Offered so far").fill("i7 a1");
  await expect(plan).toHaveText(/^WhiteKeep a1/);

  await app.play("i7");
  await expect(page.locator(".advice")).toContainText("no stage");
  await app.press("Moves");
  await expect(page.locator(".lines li").first()).toBeVisible();
});
