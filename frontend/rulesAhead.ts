import { compileMessage } from "@lingui/message-utils/compileMessage";
import { createServer, createServerModuleRunner, type Plugin } from "vite";
import { ALL_LANGUAGES, macros, translationsOf } from "./catalogues";

/** Writes rules.*.json, from which the server gives the rules to readers without JavaScript. */
export function rulesAhead(): Plugin {
  return {
    name: "rules-ahead",
    async generateBundle() {
      const loader = await createServer({
        configFile: false,
        plugins: [macros()],
        optimizeDeps: { noDiscovery: true },
        server: { middlewareMode: true, ws: false, watch: null },
      });
      const modules = createServerModuleRunner(loader.environments.ssr, { hmr: false });
      try {
        for (const language of ALL_LANGUAGES) {
          // A module's constants are in the language that it first ran in.
          modules.clearCache();
          const { i18n, setLanguage } = await modules.import("/src/language/i18n.ts");
          setLanguage(language, language === "en" ? "en-GB" : language);
          i18n.setMessagesCompiler(compileMessage).load(language, await translationsOf(language));
          const { prerenderRules } = await modules.import("/src/pages/learn/prerender.tsx");
          const source = JSON.stringify(await prerenderRules());
          this.emitFile({
            type: "asset",
            fileName: `rules.${language}.json`,
            source,
          });
        }
      } finally {
        await modules.close();
        await loader.close();
      }
    },
  };
}
