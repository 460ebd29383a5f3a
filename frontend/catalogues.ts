/** Expands Lingui's macros, and writes each language's catalogue in two parts. */

import { fileURLToPath } from "node:url";
import { transformAsync } from "@babel/core";
import expandMacros from "@lingui/babel-plugin-lingui-macro";
import { getCatalogs } from "@lingui/cli/api";
import { getConfig } from "@lingui/conf";
import { compileMessageOrThrow } from "@lingui/message-utils/compileMessage";
import type { Plugin, Rollup } from "vite";

export const linguiConfig = getConfig({ cwd: fileURLToPath(new URL(".", import.meta.url)) });
export const ALL_LANGUAGES = ["en", ...linguiConfig.locales];

const USES_MACROS = /from "@lingui\/\w+\/macro"/;
const MARKED_ID = /"sentence:([^"]+)"/g;
const LATE_IMPORT = /\bimport\("(\.[^"]+)"\)/g;

/** By their ids. */
type Sentences = Record<string, string>;

/** A Babel plugin. The macros leave a marked `{ id, message }`, and this takes the message out. */
function takeSentences(found: Sentences) {
  const ObjectExpression = ({ node }) => {
    if (!node.leadingComments?.some(({ value }) => /\bi18n\b/.test(value))) return;
    const [id, message] = ["id", "message"].map((name) =>
      node.properties.find(({ key }) => key.name === name),
    );
    if (!message) return;
    found[id.value.value] = message.value.value;
    id.value = { type: "StringLiteral", value: `sentence:${id.value.value}` };
    node.properties = node.properties.filter((property) => property !== message);
  };
  return { visitor: { Program: { exit: (program) => program.traverse({ ObjectExpression }) } } };
}

/** Given `english`, it moves each file's sentences there from the code. */
export function macros(english?: Map<string, Sentences>): Plugin {
  return {
    name: "macros",
    enforce: "pre",
    async transform(code, id) {
      if (!id.includes("/frontend/src/") || !USES_MACROS.test(code)) return;
      const found: Sentences = {};
      english?.set(id, found);
      return transformAsync(code, {
        filename: id,
        configFile: false,
        babelrc: false,
        sourceMaps: true,
        parserOpts: { plugins: id.endsWith("x") ? ["typescript", "jsx"] : ["typescript"] },
        plugins: [
          [expandMacros, { linguiConfig, stripMessageField: false }],
          ...(english ? [takeSentences(found)] : []),
        ],
      });
    },
  };
}

export async function sentencesInSource() {
  const [catalogue] = await getCatalogs(linguiConfig);
  const sentences = await catalogue.collect();
  if (!sentences) throw new Error("The sentences could not be extracted.");
  return sentences;
}

/** What a language's .po file has translated, by id. */
export async function translationsOf(language: string): Promise<Sentences> {
  const [catalogue] = await getCatalogs(linguiConfig);
  const entries = Object.entries((await catalogue.read(language)) ?? {});
  return Object.fromEntries(
    entries.flatMap(([id, { translation }]) => (translation ? [[id, translation]] : [])),
  );
}

/** These chunks, and all that they need before they can run. */
function withImports(chunks: Rollup.RenderedChunk[], all: Record<string, Rollup.RenderedChunk>) {
  const found = new Set(chunks);
  for (const chunk of found) for (const name of chunk.imports) found.add(all[name]);
  return [...found];
}

/**
 * The part "table" has the sentences of the modules that `isForTable`, and of what they import.
 * Any other module is loaded only once the part "rest" has come. English is written like any
 * other language, and fills in for what a translation lacks.
 */
export function catalogues(isForTable: (id: string) => boolean): Plugin[] {
  const english = new Map<string, Sentences>();
  const sentencesIn = (chunks: Rollup.RenderedChunk[]) =>
    chunks.flatMap(({ moduleIds }) =>
      moduleIds.flatMap((id) => Object.entries(english.get(id) ?? {})),
    );
  let base = "";

  const writer: Plugin = {
    name: "catalogues",
    apply: "build",
    configResolved(config) {
      base = config.base;
    },
    async transform(code, id) {
      if (!id.includes("/frontend/src/")) return;
      let waiting = code;
      for (const [call, path] of new Map([...code.matchAll(LATE_IMPORT)] as [string, string][])) {
        if (isForTable((await this.resolve(path, id))?.id ?? "")) continue;
        waiting = waiting.replaceAll(call, `_loadText("rest").then(() => ${call})`);
      }
      if (waiting === code) return;
      return `import { loadText as _loadText } from "/src/language/i18n";${waiting}`;
    },
    async renderChunk(code, _chunk, _options, { chunks }) {
      const all = Object.values(chunks);
      const first = all.filter(({ moduleIds }) => moduleIds.some(isForTable));
      const table = new Map(sentencesIn(withImports(first, chunks)));
      const rest = new Map(sentencesIn(all).filter(([id]) => !table.has(id)));
      // Lingui's ids are hashes, which do not compress.
      const numbers = new Map([...table, ...rest].map(([id], at) => [id, at + 1]));
      const numbered = code.replace(MARKED_ID, (_, id) => String(numbers.get(id)));
      if (!code.includes("CATALOGUES")) return numbered;
      const addresses: Record<string, Record<string, string>> = {};
      for (const language of ALL_LANGUAGES) {
        const translations = await translationsOf(language);
        addresses[language] = {};
        for (const [part, sentences] of Object.entries({ table, rest })) {
          const compiled = [...sentences].map(([id, sentence]) => [
            numbers.get(id),
            compileMessageOrThrow(translations[id] ?? sentence),
          ]);
          const file = this.emitFile({
            type: "asset",
            name: `text.${language}.${part}.js`,
            // The comment keeps two parts that are alike from sharing a file.
            source: `/*${language} ${part}*/export default ${JSON.stringify(Object.fromEntries(compiled))}`,
          });
          addresses[language][part] = base + this.getFileName(file);
        }
      }
      return numbered.replaceAll("CATALOGUES", JSON.stringify(addresses));
    },
    // The entry imports the app only once it has the catalogue. The download need not wait.
    transformIndexHtml(_html, { bundle = {} }) {
      const chunks = bundle as Record<string, Rollup.OutputChunk>;
      const entry = Object.values(chunks).find(({ isEntry }) => isEntry);
      const app = entry?.dynamicImports.map((name) => chunks[name]) ?? [];
      return withImports(app, chunks)
        .filter((chunk) => chunk !== entry)
        .map(({ fileName }) => ({
          tag: "link",
          attrs: { rel: "modulepreload", crossorigin: true, href: base + fileName },
          injectTo: "head",
        }));
    },
  };
  const inTests = { ...macros(), apply: "serve" } as const;
  return [inTests, { ...macros(english), apply: "build" }, writer];
}
