import type { Page } from "@playwright/test";
import { expect, test } from "./app";

const SOOSYRV = { Opponent: "human", "Opening rule": "soosyrv-8" };

async function expectInSight(page: Page): Promise<void> {
  for (const part of await page.locator(".board, .players, .status, .choices > *, .actions > *").all()) {
    await expect(part).toBeInViewport({ ratio: 0.99 });
  }
}

test("an opening rule is told step by step, and outlasts a reload", async ({ app, page }) => {
  await app.newGame(SOOSYRV);
  await expect(app.status).toContainText("Player 1: Place stone 1, a black one, in the centre");
  await expect(app.status).toContainText("Renju");
  await app.choose("a1");
  await expect(app.status).toContainText("must lie in the centre");
  await app.play("h8 h9 j10");
  await app.press("Swap to Black");
  await expect(app.status).toContainText("Player 2 takes Black. Player 1 is now White.");
  await expect(page.locator(".players li")).toHaveText(["Black Player 2", "White Player 1"]);
  await app.play("g8");
  await app.press("2");
  await expect(app.status).toContainText(/Player 2: Swap colours, or stay\?.*Player 1 declares 2 fifth moves/);
  await page.reload();
  await expect(app.status).toContainText("Player 1 declares 2 fifth moves");
  await app.checkAccess();
  await app.press("Stay Black");
  await app.choose("i9");
  await expect(app.status).toContainText("Offer fifth move 2 of 2");
  await page.reload();
  await expect(app.at("i9", "offer")).toBeVisible();
  await app.choose("g7");
  await expect(app.status).toContainText("Keep one");
  await app.play("g7");
  await expect(app.status).toContainText(/White to move.*Player 1 keeps g7 as the fifth move/);
});

test("an offer can be withdrawn, and undo goes back through the opening @desktop", async ({ app, page }) => {
  await app.newGame(SOOSYRV);
  await app.play("h8 h9 j10");
  await app.press("Swap to Black");
  await app.play("g8");
  await app.press("3");
  await app.press("Stay Black");
  await expect(app.status).toContainText("1 of 3");
  for (const [point, next] of Object.entries({ i9: 2, g7: 3 })) {
    await app.choose(point);
    await expect(app.status).toContainText(`${next} of 3`);
  }
  await app.choose("i9");
  await expect(app.board.locator(".offer")).toHaveCount(1);
  await expect(app.at("g7", "offer")).toBeVisible();
  for (const task of ["1 of 3", "Swap colours", "How many", "stone 4", "Swap colours"]) {
    await app.press("Undo");
    await expect(app.status).toContainText(task);
  }
  await page.reload();
  await expect(page.locator(".players li")).toHaveText(["Black Player 1", "White Player 2"]);
  await expect(app.stones).toHaveCount(3);
});

test("the engine takes its part in swap2, and a reload keeps the colours @desktop", async ({ app, page }) => {
  await app.newGame({ Opponent: "10", "You play": "white", "Opening rule": "swap2" });
  await app.press("Swap to Black");
  await expect(app.stones).toHaveCount(4);
  await page.reload();
  await expect(app.status).toContainText(/Your move.*You take Black. Level 10 is now White./);
  await expect(page.locator(".players [aria-current=true]")).toContainText("Black You");
  await app.press("Undo");
  await expect(app.stones).toHaveCount(3);
  await expect(page.locator(".players [aria-current=true]")).toContainText("White You");
});

test("the second half of a double tap presses nothing new", async ({ app, page }) => {
  const pressTwice = async (name: string): Promise<void> => {
    const button = page.getByRole("button", { name, exact: true });
    // The last press may have been on the same spot, and a tap at once would be its second half.
    await page.waitForTimeout(500);
    const { x = 0, y = 0, width = 0, height = 0 } = (await button.boundingBox()) ?? {};
    const [across, down] = [x + width / 2, y + height / 2];
    if (app.isTouch) {
      // The taps carry their own times, so that a busy machine cannot draw them apart.
      const session = await page.context().newCDPSession(page);
      const timestamp = Date.now() / 1000;
      for (const delay of [0, 0.2]) {
        const time = { timestamp: timestamp + delay };
        const touchPoints = [{ x: across, y: down }];
        // Sent together, since a finger that rests makes a long press.
        await Promise.all([
          session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints, ...time }),
          session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], ...time }),
        ]);
        await expect(button).toHaveCount(0);
      }
    } else {
      await page.mouse.click(across, down);
      await expect(button).toHaveCount(0);
      await page.mouse.down({ clickCount: 2 });
      await page.mouse.up({ clickCount: 2 });
    }
  };
  await page.goto("");
  await app.press("New game");
  await app.select({ Opponent: "human" });
  await pressTwice("Start");
  await app.play("a1");
  await expect(app.stones).toHaveCount(1);

  await app.newGame(SOOSYRV);
  await app.play("h8 h9 j10");
  await app.press("Stay White");
  await app.play("g8");
  await pressTwice("2");
  await app.press("Stay Black");
  await expect(page.locator(".players li")).toHaveText(["Black Player 1", "White Player 2"]);
});

for (const [width, height] of [
  [390, 720],
  [360, 560],
] as const) {
  test(`at ${width}×${height} an instruction is in sight with its buttons @phone`, async ({ app, page }) => {
    await page.setViewportSize({ width, height });
    await app.newGame({ Opponent: "human", "Opening rule": "taraguchi-10", Clocks: "10+5" });
    for (const [point, choice] of Object.entries({ h8: "Swap to Black", h9: "Swap to White", j10: "Swap to Black" })) {
      await app.play(point);
      await app.press(choice);
      await expect(app.status).toContainText("Place stone");
      await expectInSight(page);
    }
    await app.play("g8");
    await expectInSight(page);
    await app.press("Offer 10 fifth moves");
    await expect(app.status).toContainText("Offer fifth move 1 of 10");

    await app.newGame({ "Opening rule": "yamaguchi" });
    await app.play("h8 h9 j10");
    await app.select({ "Fifth moves": "12" });
    await expectInSight(page);
    await app.press("Declare 12");
    await expect(app.status).toContainText("Player 1 declares 12 fifth moves");
    await expectInSight(page);
  });
}
