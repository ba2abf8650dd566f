import { defineConfig } from "@playwright/test";
import { findProgram } from "./tests/programs";

const PORT = 4179;

/** The browser that CHROMIUM names, or one on the PATH, or else Playwright's own. */
const CHROMIUM = process.env.CHROMIUM ?? findProgram("chromium", "chromium-browser", "google-chrome");

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 30_000 },
  use: {
    // A folder, as on a static host.
    baseURL: `http://127.0.0.1:${PORT}/some/folder/`,
    launchOptions: { executablePath: CHROMIUM },
    locale: "en-GB",
    serviceWorkers: "block",
    permissions: ["clipboard-read", "clipboard-write"],
  },
  projects: [
    { name: "desktop", use: { viewport: { width: 1280, height: 800 } }, grepInvert: /@phone/ },
    {
      name: "phone",
      use: { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true },
      grepInvert: /@desktop/,
    },
  ],
  webServer: {
    command: `vite preview --host 127.0.0.1 --port ${PORT} --strictPort --bypass-lock --base /some/folder/`,
    port: PORT,
  },
});
