import { defineConfig } from "vitest/config";

export default defineConfig({
  base: "/static/app/",
  build: {
    outDir: process.env.YUKON_APP_DIR ?? "../config/assets/app",
    emptyOutDir: true,
    target: "es2022",
    // The content security policy allows no inlined files.
    assetsInlineLimit: 0,
  },
  test: { dir: "../tests/frontend" },
});
