import { createServer, type Plugin } from "vite";

/** Writes rules.json, from which the server gives the rules to readers without JavaScript. */
export function rulesAhead(): Plugin {
  return {
    name: "rules-ahead",
    async generateBundle() {
      const loader = await createServer({
        configFile: false,
        optimizeDeps: { noDiscovery: true },
        server: { middlewareMode: true, ws: false, watch: null },
      });
      try {
        const { prerenderRules } = await loader.ssrLoadModule("/src/pages/learn/prerender.tsx");
        const source = JSON.stringify(await prerenderRules());
        this.emitFile({ type: "asset", fileName: "rules.json", source });
      } finally {
        await loader.close();
      }
    },
  };
}
