// A short run in the system's Firefox and WebKit. Playwright drives only its own builds of them, so this uses WebDriver.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { Builder, By, until, type WebDriver, type WebElement } from "selenium-webdriver";
import firefox from "selenium-webdriver/firefox.js";
import { DriverService } from "selenium-webdriver/remote/index.js";
import { findProgram } from "./programs";
import { serveCopy } from "./site";

const WAIT_MS = 30_000;

/** What is to be ended after a test, the last first. */
const endings: (() => unknown)[] = [];

test.afterEach(async () => {
  for (const end of endings.splice(0).reverse()) await end();
});

/** In CI, a test that lacks a program fails. */
function need(...names: string[]): string {
  const path = findProgram(...names);
  test.skip(!path && !process.env.CI, `${names[0]} is not on the PATH`);
  if (!path) throw new Error(`${names[0]} is not on the PATH`);
  return path;
}

function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "fivefold-browser-"));
  endings.push(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

async function startFirefox(): Promise<WebDriver> {
  const options = new firefox.Options().addArguments("--headless");
  if (findProgram("firefox-esr")) options.setBinary(need("firefox-esr"));
  const service = new firefox.ServiceBuilder(need("geckodriver"));
  return new Builder().forBrowser("firefox").setFirefoxOptions(options).setFirefoxService(service).build();
}

/** WebKitGTK has no headless mode, so it gets a display of its own. */
async function startWebKit(): Promise<WebDriver> {
  const program = need("WebKitWebDriver");
  const screen = spawn(need("Xvfb"), ["-displayfd", "1", "-screen", "0", "1280x900x24"]);
  endings.push(() => screen.kill());
  const display = `:${String((await once(screen.stdout, "data"))[0]).trim()}`;
  const env = { ...process.env, DISPLAY: display, HOME: scratchFolder(), WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
  const service = new DriverService.Builder(program).setHostname("127.0.0.1").setEnvironment(env).build();
  endings.push(() => service.kill());
  return new Builder()
    .usingServer(await service.start())
    .withCapabilities({ browserName: "MiniBrowser" })
    .build();
}

class Visitor {
  readonly driver: WebDriver;

  constructor(driver: WebDriver) {
    this.driver = driver;
  }

  find(xpath: string): Promise<WebElement> {
    return this.driver.wait(until.elementLocated(By.xpath(xpath)), WAIT_MS);
  }

  async press(name: string): Promise<void> {
    const control = `*[self::button or self::a][.="${name}" or @aria-label="${name}"][not(@aria-disabled="true")]`;
    await (await this.find(`//${control}`)).click();
  }

  async expectCount(selector: string, count: number): Promise<void> {
    await expect.poll(async () => (await this.driver.findElements(By.css(selector))).length).toBe(count);
  }

  /** Clicks the board, this many pixels from its middle. */
  async move(x: number): Promise<void> {
    await this.find('//*[@class="headline"][.="Your move"]');
    const origin = await this.find('//*[@role="application"]');
    await this.driver.actions().move({ origin, x, y: 0 }).click().perform();
  }

  /** After geckodriver's own refresh, no service worker controls the page. */
  async reload(): Promise<void> {
    await this.driver.executeScript("document.body.className = 'old'; setTimeout(() => location.reload())");
    await expect(() => this.expectCount("body:not(.old) main", 1)).toPass();
  }
}

for (const [name, start] of Object.entries({ Firefox: startFirefox, WebKit: startWebKit })) {
  test(`${name} plays, analyses, saves, reloads and works offline @desktop`, async () => {
    test.slow();
    const driver = await start();
    endings.push(() => driver.quit());
    const site = await serveCopy();
    endings.push(site.close);
    const visitor = new Visitor(driver);
    await driver.get(site.url);

    await visitor.move(0);
    await visitor.expectCount(".stone", 2);
    // If a page is left just as its service worker starts, WebKit never ends the installation, whatever a later page does.
    const offlineCopy = "return navigator.serviceWorker.getRegistration().then((found) => found?.active?.state)";
    await expect.poll(() => driver.executeScript(offlineCopy)).toBe("activated");
    await visitor.reload();
    await visitor.expectCount(".stone", 2);

    await (await visitor.find('//main//button[.="Analyse"]')).click();
    await visitor.expectCount(".chance", 3);
    await visitor.press("Pause the analysis");
    // As when an arrow key is held down. WebDriver's own keys come too slowly.
    await driver.executeScript(`
      for (let count = 0; count < 111; count += 1) {
        dispatchEvent(new KeyboardEvent("keydown", { key: count % 2 ? "ArrowRight" : "ArrowLeft" }));
      }
      dispatchEvent(new KeyboardEvent("keydown", { key: "Home" }));`);
    await visitor.expectCount(".stone", 0);
    await visitor.expectCount(".notice", 0);

    // WebDriver cannot answer WebKit's dialog for a download, so the file is read on its way there.
    await driver.executeScript(`
      URL.createObjectURL = (file) => void (window.saved = file.text());
      HTMLAnchorElement.prototype.click = () => {};`);
    for (const button of ["File", "Save a file", "Save"]) await visitor.press(button);
    await expect.poll(() => driver.executeScript("return window.saved ?? ''")).toMatch(/;B\[\w\w\].*;W\[\w\w\]/s);

    await visitor.press("Play");
    await site.close();
    await visitor.reload();
    await visitor.expectCount(".stone", 2);
    await visitor.move(-160);
    await visitor.expectCount(".stone", 4);
    await visitor.expectCount(".notice, .refusal", 0);
  });
}
