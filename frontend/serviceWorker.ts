import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { type Plugin, transformWithEsbuild } from "vite";

const SOURCE = "worker/sw.ts";

/** Writes sw.js, with the list of the files that it is to store. */
export function serviceWorker(): Plugin {
  let base = "";
  return {
    name: "service-worker",
    // After the plugin that adds the style sheet.
    enforce: "post",
    configResolved(config) {
      base = config.base;
    },
    async generateBundle(_, bundle) {
      const assets = Object.keys(bundle).filter((name) => name.startsWith("assets/"));
      const FILES = JSON.stringify(assets.sort().map((name) => base + name));
      const RELEASE = JSON.stringify(createHash("sha256").update(FILES).digest("hex").slice(0, 16));
      this.addWatchFile(SOURCE);
      const { code } = await transformWithEsbuild(await readFile(SOURCE, "utf8"), SOURCE, {
        define: { FILES, RELEASE },
        format: "iife",
      });
      this.emitFile({ type: "asset", fileName: "sw.js", source: code });
    },
  };
}
