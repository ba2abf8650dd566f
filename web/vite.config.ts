import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";
import type { Plugin } from "vite";
import { VitePWA } from "vite-plugin-pwa";
import { defineConfig } from "vitest/config";

/**
 * `import url from "file?packed"` gives the address of a gzipped copy. Static hosts differ in what they compress,
 * and some would unpack a file whose name ends in `.gz`.
 */
function packed(): Plugin {
  return {
    name: "packed",
    enforce: "pre",
    async load(id) {
      if (!id.endsWith("?packed")) return null;
      const path = id.slice(0, -"?packed".length);
      const source = gzipSync(await readFile(path), { level: 9 });
      const asset = this.emitFile({ type: "asset", name: `${basename(path)}.packed`, source });
      return `export default import.meta.ROLLUP_FILE_URL_${asset};`;
    },
  };
}

export default defineConfig({
  // The site then works from any folder.
  base: "./",
  build: { target: "es2022", assetsInlineLimit: 0 },
  worker: { format: "es", plugins: () => [packed()] },
  test: { include: ["src/**/*.test.ts"] },
  plugins: [
    VitePWA({
      injectRegister: false,
      includeManifestIcons: false,
      manifest: {
        name: "Fivefold",
        short_name: "Fivefold",
        description: "Play, analyse and review gomoku and renju",
        theme_color: "#f6f2ea",
        background_color: "#f6f2ea",
        icons: [
          { src: "icon.svg", sizes: "any", type: "image/svg+xml" },
          { src: "icon-192.png", sizes: "192x192", type: "image/png" },
          { src: "icon-512.png", sizes: "512x512", type: "image/png" },
        ],
      },
      workbox: {
        // The languages are left out, since the page keeps those that are used.
        globPatterns: ["**/*.{html,js,css,packed,svg}"],
        maximumFileSizeToCacheInBytes: 8 << 20,
        clientsClaim: true,
        // The app has one page, and other pages may lie in its folder.
        navigateFallback: null,
        ignoreURLParametersMatching: [/./],
      },
    }),
  ],
});
