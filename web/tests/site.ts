// A copy of the built site on a server of its own, which a test can change and take away.

import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { preview } from "vite";

export interface Site {
  url: string;
  folder: string;
  /** It may be called again. */
  close(): Promise<void>;
}

export async function serveCopy(): Promise<Site> {
  const folder = mkdtempSync(join(tmpdir(), "fivefold-site-"));
  cpSync("dist", folder, { recursive: true });
  const server = await preview({
    configFile: false,
    root: folder,
    appType: "mpa",
    logLevel: "error",
    build: { outDir: "." },
    preview: { host: "127.0.0.1", port: 0 },
  });
  let closing: Promise<void> | undefined;
  const close = (): Promise<void> => {
    closing ??= server.close().then(() => rmSync(folder, { recursive: true }));
    return closing;
  };
  return { url: String(server.resolvedUrls?.local[0]), folder, close };
}
