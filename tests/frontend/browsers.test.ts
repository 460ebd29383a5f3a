import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { expect, onTestFinished, test } from "vitest";
import { tooNewInScripts, tooNewInStyles } from "./compatibility";

const FRONTEND = fileURLToPath(new URL("../../frontend", import.meta.url));
const { config } = ts.readConfigFile(`${FRONTEND}/tsconfig.json`, ts.sys.readFile);
const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, FRONTEND);

/** The page asks whether each is there before it uses it, or meets it only where it is. */
const OPTIONAL_IN_SCRIPTS =
  /^(HTMLElement\.showPopover|Navigator\.(share|canShare)|Touch(Event|List)\..*)$/;
/** A browser that ignores one of these only looks a little plainer. */
const OPTIONAL_IN_STYLES =
  /^(cursor|forced-color-adjust|hyphens|text-wrap|user-select)\b|^:*-(webkit|moz)-|: (auto-phrase|safe|subgrid)$/;

test("scripts use nothing that a supported browser lacks", () => {
  const sources = fileNames.filter((name) => name.startsWith(`${FRONTEND}/src/`));
  expect(sources).not.toEqual([]);
  const found = tooNewInScripts(ts.createProgram(sources, options));
  expect([...found].filter((name) => !OPTIONAL_IN_SCRIPTS.test(name))).toEqual([]);
}, 180_000);

test("styles use nothing that a supported browser lacks", () => {
  const sheets = ts.sys.readDirectory(`${FRONTEND}/src`, [".css"]);
  const found = tooNewInStyles(sheets.map((path) => readFileSync(path, "utf8")).join("\n"));
  expect([...found].filter((name) => !OPTIONAL_IN_STYLES.test(name))).toEqual([]);
});

test("a newer feature would be noticed", () => {
  const folder = mkdtempSync(`${tmpdir()}/yukon-`);
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const script = `${folder}/new.ts`;
  writeFileSync(script, "new URLSearchParams().size + new Set().size; URL.canParse('');");
  expect([...tooNewInScripts(ts.createProgram([script], { ...options, types: [] }))]).toEqual([
    "URLSearchParams.size",
    "URL.canParse",
  ]);
  expect([...tooNewInStyles("a:popover-open { color: light-dark(red, blue) }")]).toEqual([
    ":popover-open",
    "light-dark()",
  ]);
});
