// Using the app as a person does, with a mouse or a finger.

import AxeBuilder from "@axe-core/playwright";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { pictureSize, placeOf } from "../src/board/geometry";

/** Black wins this one, after White has overlooked a three. */
export const SHORT_GAME = "h8 a1 i8 a3 j8 a5 k8 a7 l8";

export class App {
  readonly page: Page;
  readonly isTouch: boolean;
  readonly board: Locator;
  readonly stones: Locator;
  readonly status: Locator;
  readonly notices: Locator;

  constructor(page: Page, isTouch: boolean) {
    this.page = page;
    this.isTouch = isTouch;
    this.board = page.getByRole("application");
    this.stones = this.board.locator(".stone");
    this.status = page.locator(".status");
    this.notices = page.getByRole("status");
  }

  async press(name: string): Promise<void> {
    const dialog = this.page.getByRole("dialog");
    const scope = (await dialog.count()) > 0 ? dialog : this.page;
    await scope.getByRole("button", { name, exact: true }).click();
  }

  async visit(name: string): Promise<void> {
    await this.page.getByRole("navigation", { name: "Screens" }).getByRole("link", { name }).click();
  }

  async select(choices: Record<string, string>): Promise<void> {
    for (const [name, value] of Object.entries(choices)) {
      await this.page.getByRole("combobox", { name, exact: true }).selectOption(value);
    }
  }

  async newGame(choices: Record<string, string>): Promise<void> {
    await this.page.goto("");
    await this.press("New game");
    await this.select(choices);
    await this.press("Start");
    await expect(this.page.getByRole("dialog")).toHaveCount(0);
  }

  async positionOf(point: string): Promise<{ x: number; y: number }> {
    const [width = 0, height = 0] = (await this.board.getAttribute("aria-label"))?.match(/\d+/g)?.map(Number) ?? [];
    const scale = ((await this.board.boundingBox())?.width ?? 0) / pictureSize({ width, height })[0];
    const [x, y] = placeOf({ width, height }, point);
    return { x: x * scale, y: y * scale };
  }

  async choose(point: string): Promise<void> {
    const position = await this.positionOf(point);
    if (!this.isTouch) return this.board.click({ position });
    await this.board.tap({ position });
    await this.page.waitForTimeout(100);
    return this.board.tap({ position });
  }

  async play(moves: string): Promise<void> {
    for (const point of moves.split(" ")) {
      await this.choose(point);
      await expect(this.at(point, "stone")).toBeVisible();
    }
  }

  at(point: string, kind: string): Locator {
    return this.board.locator(`.${kind}[data-point="${point}"]`);
  }

  /** The points of the line that the board shows, in their order. */
  async numberedPoints(): Promise<string[]> {
    const numbered = this.board.locator(".stone:has(text)");
    await expect(numbered.first()).toBeVisible();
    return numbered.evaluateAll((stones) =>
      stones
        .sort((a, b) => Number(a.textContent) - Number(b.textContent))
        .map((stone) => String(stone.getAttribute("data-point"))),
    );
  }

  /** Opens a link to a position, with the engine paused. */
  async analyse(query = "rule=freestyle"): Promise<void> {
    await this.page.addInitScript(() => localStorage.setItem("fivefold.1.analysis", "false"));
    await this.page.goto(`#/analyse?${query}`);
    await expect(this.page.getByRole("button", { name: "Start the analysis" })).toBeVisible();
  }

  async chooseFile(button: string, name: string, contents: string | Buffer): Promise<void> {
    const chooser = this.page.waitForEvent("filechooser");
    await this.press(button);
    await (await chooser).setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(contents) });
  }

  async download(button: string): Promise<Buffer> {
    const download = this.page.waitForEvent("download");
    await this.press(button);
    return Buffer.concat(await (await (await download).createReadStream()).toArray());
  }

  async checkAccess(): Promise<void> {
    const { violations } = await new AxeBuilder({ page: this.page }).setLegacyMode().analyze();
    expect(violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])).toEqual([]);
    expect(await this.page.locator("main").evaluate((main) => main.scrollWidth - main.clientWidth)).toBe(0);
  }
}

/** Every test also holds that the page throws nothing, and loads nothing from elsewhere. */
export const test = base.extend<{ app: App }>({
  app: async ({ page, hasTouch, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => {
      if (!request.url().startsWith(String(baseURL)) && !request.url().startsWith("blob:")) faults.push(request.url());
    });
    await use(new App(page, hasTouch));
    expect(faults).toEqual([]);
  },
});

export { expect };
