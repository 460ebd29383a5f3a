import { defineConfig } from "vitest/config";
import { BUILD_TARGETS } from "./browsers";
import { catalogues } from "./catalogues";
import { precompress } from "./precompress";
import { rulesAhead } from "./rulesAhead";
import { serviceWorker } from "./serviceWorker";

const TESTS = "../tests/frontend";
/** What chooses the language and loads its sentences, before any of the app runs. */
const ENTRY = /\/node_modules\/@lingui\/|vite\/|\.css$|\/src\/language\/(choice|i18n)\./;
/** What nearly every page needs, or what starts a game: the shuffle and the table load together. */
const SHARED = [
  /\/node_modules\//,
  /\/src\/(api|app|cards|game|language|rules|session|ui)\//,
  /\/src\/offline\/(setup|storage)\./,
  /\/src\/pages\/common\/(boards|deals|dates|progress)\./,
  /\/src\/pages\/play\/(NewGamePage|Screen|start)\./,
];
const TABLE = /\/src\/(table\/(?!Replay|playback)|pages\/play\/(?!DealPage|Dialogs|LiveOdds))/;
// These come with the pages that use them, and not with the first download.
const LATER =
  /\/node_modules\/(uqr|@simplewebauthn)\/|\/src\/(pages\/races\/|app\/Shell|ui\/(Language|Members))/;

function chunkOf(id: string): string | undefined {
  if (id.endsWith("/api/stream.ts")) return undefined;
  if (ENTRY.test(id) || LATER.test(id)) return undefined;
  if (SHARED.some((paths) => paths.test(id))) return "shared";
  return TABLE.test(id) ? "table" : undefined;
}

export default defineConfig({
  base: "/static/app/",
  plugins: [catalogues((id) => Boolean(chunkOf(id))), rulesAhead(), precompress(), serviceWorker()],
  build: {
    outDir: process.env.YUKON_APP_DIR ?? "../config/assets/app",
    emptyOutDir: true,
    target: BUILD_TARGETS,
    // The content security policy allows no inlined files.
    assetsInlineLimit: 0,
    // Left alone, every shared module gets a file of its own, and a phone waits on forty of them.
    cssCodeSplit: false,
    rollupOptions: {
      output: { manualChunks: chunkOf, onlyExplicitManualChunks: true },
      onwarn(warning, warn) {
        // Chunks that import each other build, and then leave the page blank.
        if (warning.code === "CIRCULAR_CHUNK") throw new Error(warning.message);
        warn(warning);
      },
    },
  },
  test: {
    // Requests name the device's zone, and some tests record them.
    env: { TZ: "UTC" },
    testTimeout: 60_000,
    hookTimeout: 60_000,
    projects: [
      { extends: true, test: { name: "units", dir: TESTS, exclude: ["components/**"] } },
      {
        extends: true,
        // These tests lie outside frontend/, and use the packages that are installed in it.
        server: { fs: { allow: [".", TESTS, "../config/settings"] } },
        resolve: { dedupe: ["preact", "@testing-library/preact", "@testing-library/jest-dom"] },
        test: {
          name: "components",
          dir: `${TESTS}/components`,
          environment: "happy-dom",
          setupFiles: `${TESTS}/components/support/setup.ts`,
          // Each test loads the app afresh, so the files can share a process.
          isolate: false,
        },
      },
    ],
  },
});
