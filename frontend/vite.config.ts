import { defineConfig } from "vitest/config";
import { precompress } from "./precompress";

export default defineConfig({
  base: "/static/app/",
  plugins: [precompress()],
  build: {
    outDir: process.env.YUKON_APP_DIR ?? "../config/assets/app",
    emptyOutDir: true,
    target: "es2022",
    // The content security policy allows no inlined files.
    assetsInlineLimit: 0,
  },
  test: { dir: "../tests/frontend" },
});
