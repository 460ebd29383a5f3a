/** Finds the features in scripts and styles that MDN's tables say a supported browser lacks. */

import { createRequire } from "node:module";
import type { CompatData, Identifier } from "@mdn/browser-compat-data";
import postcss from "postcss";
import ts from "typescript";
import { OLDEST_BROWSERS } from "../../frontend/browsers";

// Vite would take a minute to turn this much JSON into a module.
const load = createRequire(new URL("../../frontend/", import.meta.url));
const { api, css, javascript }: CompatData = load("@mdn/browser-compat-data");
const BROWSERS = { ...OLDEST_BROWSERS, safari_ios: OLDEST_BROWSERS.safari };

function isTooNew(feature?: Identifier): boolean {
  const support = feature?.__compat?.support;
  return Object.entries(support ? BROWSERS : {}).some(([browser, oldest]) =>
    [support?.[browser] ?? []].flat().every(({ version_added, flags, prefix }) => {
      const since = Number.parseFloat(String(version_added).replace("≤", ""));
      return flags || prefix || !(since <= Number(oldest));
    }),
  );
}

/** A type's name and those of its ancestors: MDN files a mixin's members under its hosts. */
function namesOf(type: ts.Type): string[] {
  const own = type.getSymbol()?.name.replace(/^Readonly|Constructor$/g, "") ?? "";
  const parents = type.isUnionOrIntersection() ? type.types : (type.getBaseTypes() ?? []);
  return [own, ...parents.flatMap(namesOf)];
}

export function tooNewInScripts(program: ts.Program): Set<string> {
  const checker = program.getTypeChecker();
  const found = new Set<string>();

  function check(name: ts.Identifier): void {
    const declared = checker.getSymbolAtLocation(name)?.valueDeclaration?.getSourceFile();
    if (!declared || !program.isSourceFileDefaultLibrary(declared)) return;
    const { parent, text } = name;
    if (!ts.isPropertyAccessExpression(parent) || parent.name !== name) {
      if (isTooNew(api[text] ?? api.Window?.[text] ?? javascript.builtins?.[text])) found.add(text);
      return;
    }
    const holder = checker.getApparentType(checker.getTypeAtLocation(parent.expression));
    for (const owner of [parent.expression.getText(), ...namesOf(holder)]) {
      const members = api[owner] ?? javascript.builtins?.[owner];
      if (isTooNew(members?.[text] ?? members?.[`${text}_static`])) found.add(`${owner}.${text}`);
    }
  }

  function visit(node: ts.Node): void {
    if (ts.isIdentifier(node)) check(node);
    else if (!ts.isTypeNode(node)) ts.forEachChild(node, visit);
  }

  for (const file of program.getSourceFiles()) if (!file.isDeclarationFile) visit(file);
  return found;
}

export function tooNewInStyles(text: string): Set<string> {
  const found = new Set<string>();
  const check = (label: string, feature?: Identifier) => isTooNew(feature) && found.add(label);
  postcss.parse(text).walk((node) => {
    if (node.type === "atrule") check(`@${node.name}`, css["at-rules"]?.[node.name]);
    if (node.type === "rule") {
      for (const [label, name] of node.selector.matchAll(/::?([a-z-]+)/g)) {
        check(label, css.selectors?.[name]);
      }
    }
    if (node.type === "decl") {
      const property = css.properties?.[node.prop];
      check(node.prop, property);
      for (const [, word, bracket] of node.value.matchAll(/([a-z-]+)(\(?)/g)) {
        if (bracket) check(`${word}()`, css.types?.[word] ?? css.types?.color?.[word]);
        else check(`${node.prop}: ${word}`, property?.[word]);
      }
    }
  });
  return found;
}
