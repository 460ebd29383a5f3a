import { defineConfig } from "vitest/config";
import { precompress } from "./precompress";

const SHARED = /\/node_modules\/|\/src\/(api|cards|rules|session|ui|pages\/common)\//;

export default defineConfig({
  base: "/static/app/",
  plugins: [precompress()],
  build: {
    outDir: process.env.YUKON_APP_DIR ?? "../config/assets/app",
    emptyOutDir: true,
    target: "es2022",
    // The content security policy allows no inlined files.
    assetsInlineLimit: 0,
    // Left alone, every shared module gets a file of its own, and a phone waits on forty of them.
    cssCodeSplit: false,
    rollupOptions: { output: { manualChunks: (id) => (SHARED.test(id) ? "shared" : undefined) } },
  },
  test: { dir: "../tests/frontend" },
});
