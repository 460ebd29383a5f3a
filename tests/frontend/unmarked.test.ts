import { readFileSync } from "node:fs";
import { dirname, relative } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { expect, test } from "vitest";
import { unmarkedIn } from "./unmarked";

const SOURCE = fileURLToPath(new URL("../../frontend/src", import.meta.url));
const FILES = ts.sys.readDirectory(SOURCE, [".ts", ".tsx"], ["**/*.d.ts"]);
const folderOf = (file: string) => `src/${relative(SOURCE, dirname(file))}`;

test.for([...new Set(FILES.map(folderOf))])("%s has no text outside the catalogues", (folder) => {
  const found = FILES.filter((file) => folderOf(file) === folder).flatMap((file) =>
    unmarkedIn(file, readFileSync(file, "utf8")).map((node) => {
      const { line } = node.getSourceFile().getLineAndCharacterOfPosition(node.getStart());
      return `${relative(SOURCE, file)}:${line + 1} ${node.getText().trim().slice(0, 60)}`;
    }),
  );
  expect(found.join("\n")).toBe("");
});

test.for([
  ["<p>won</p>", 1],
  ["<p>{share}%</p>", 1],
  ['<img alt="logo" class="site logo" />', 1],
  ['<p>{won ? "won" : t`lost`}</p>', 1],
  ['toast("Saved")', 1],
  ['<Trans>You <b title="bold">{won ? "won" : "lost"}</b></Trans>', 3],
  ['<Trans>You <a href="/">won</a></Trans>', 0],
  ['plural(count, { one: "# move", other: "# moves" })', 0],
  ['key === "Enter" && find("pile")', 0],
  ['// Not translated: a brand.\nconst system = "Windows";', 0],
] as const)("in %s it finds %i", ([source, count]) => {
  expect(unmarkedIn("example.tsx", source)).toHaveLength(count);
});
