import { type App, expect, test } from "./app";

function marked(app: App, kind: string): Promise<(string | null)[]> {
  return app.board.locator(kind).evaluateAll((marks) => marks.map((mark) => mark.getAttribute("data-point")).sort());
}

test("the last move and the hint are explained, with their stones marked", async ({ app }) => {
  await app.newGame({ Opponent: "human" });
  await app.play("h8 g8 i8 a3 j8 a5 k8");
  await app.press("Why?");
  await expect(app.status).toContainText("k8 makes a four, and threatens five at l8.");
  expect(await marked(app, ".evidence:not(.target)")).toEqual(["h8", "i8", "j8"]);
  expect(await marked(app, ".target")).toEqual(["l8"]);
  await app.press("Hint");
  await expect(app.status).toContainText("Hint: l8 blocks Black’s four, h8 to k8.");
  await app.checkAccess();
  await app.play("l8");
  await expect(app.board.locator(".evidence")).toHaveCount(0);
});

test("whoever asks is warned before a move that loses at once", async ({ app, page }) => {
  await app.newGame({ Opponent: "human" });
  await app.press("Settings");
  await page.getByRole("checkbox", { name: "Warn me" }).check();
  await app.press("Close");
  await app.play("h8 a1 i8 a3 j8");
  for (const answer of ["Think again", "Play it anyway"]) {
    await app.choose("c3");
    await expect(app.status).toContainText(/c3 loses at once.*Black has an open three, h8 to j8/);
    await expect(app.stones).toHaveCount(5);
    await expect(page.getByRole("button", { name: answer })).toBeInViewport({ ratio: 0.99 });
    await app.press(answer);
  }
  await expect(app.stones).toHaveCount(6);
});

test("a win leads up the ladder, counts once, and outlasts its game @desktop", async ({ app, page }) => {
  await page.goto("");
  await expect(page.locator(".players")).toContainText("Level 1");
  await app.play("h8");
  await expect(app.stones).toHaveCount(2);
  await page.evaluate(() => {
    // The stored game gets an open four, so that no level can save it.
    const opening = indexedDB.open("fivefold");
    return new Promise((resolve) => {
      opening.onsuccess = () => {
        const writing = opening.result.transaction("records", "readwrite");
        const sgf = "(;SZ[15]RU[freestyle];B[hh];W[aa];B[ih];W[ac];B[jh];W[ae];B[kh];W[ag])";
        writing.objectStore("records").put(sgf, String(location.hash.split("/")[2]));
        writing.oncomplete = resolve;
      };
    }).then(() => opening.result.close());
  });
  await page.reload();
  await expect(app.stones).toHaveCount(8);
  await app.play("l8");
  await expect(app.status).toContainText("Against Level 1 you have won 1 of 1.");
  await app.press("Undo");
  await expect(app.stones).toHaveCount(8);
  await app.play("g8");
  await expect(app.status).toContainText("you have won 1 of 1.");
  await app.press("Next: Level 2");
  await expect(page.locator(".players")).toContainText("Level 2");

  await app.visit("Games");
  await page.getByRole("button", { name: /^Delete/ }).click();
  const backup = await app.download("Export all");
  expect(String(backup)).toContain('"result":{"level":"1","result":"win"');
  await app.visit("Play");
  await page.reload();
  await app.press("New game");
  await expect(page.getByRole("dialog")).toContainText("Level 2 is suggested");
});

test("a level's name from an older release is still played and shown @desktop", async ({ app, page }) => {
  const terms = { rule: "freestyle", width: 15, height: 15, opening: null, players: ["human", "club"] };
  const stored = JSON.stringify({ ...terms, minutes: 0, incrementSeconds: 0, thinkSeconds: 1 });
  await page.addInitScript((text) => localStorage.setItem("fivefold.1.terms", text), stored);
  await app.newGame({});
  await app.play("h8");
  await expect(app.stones).toHaveCount(2);
  await app.press("Resign");
  await app.press("Resign");
  await expect(app.status).toContainText("Against Club you have won 0 of 1.");
});
