import { defineConfig } from "@lingui/cli";
import { formatter } from "@lingui/format-po";
import LANGUAGES from "../config/settings/languages.json";

export default defineConfig({
  sourceLocale: "en",
  // English has no file: the build takes it from the source.
  locales: Object.keys(LANGUAGES).filter((language) => language !== "en"),
  catalogs: [{ path: "<rootDir>/src/language/{locale}", include: ["<rootDir>/src"] }],
  format: formatter({ lineNumbers: false, printPlaceholdersInComments: false }),
  orderBy: "origin",
  runtimeConfigModule: {
    i18n: ["/src/language/i18n", "translator"],
    Trans: ["/src/language/Trans", "Trans"],
  },
});
