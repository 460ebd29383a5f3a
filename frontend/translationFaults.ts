/** Compares a translation with its English sentence. */

import { type CompiledMessage, compileMessageOrThrow } from "@lingui/message-utils/compileMessage";

const COUNTS = Array.from({ length: 200 }, (_, count) => count);

interface Choice {
  name: string;
  kind: string;
  cases: string[];
}

/** The places and tags that a sentence has in any of its forms, and its plurals and selects. */
function partsOf(sentence: string) {
  const marks = new Set<string>();
  const choices: Choice[] = [];
  function read(tokens: CompiledMessage): void {
    for (const token of tokens) {
      if (typeof token === "string") {
        for (const [tag] of token.matchAll(/<\/?\d+\/?>/g)) marks.add(tag);
        continue;
      }
      const [name, kind = "", format] = token;
      marks.add(`{${name}}`);
      if (typeof format !== "object") continue;
      const { offset: _, ...forms } = format;
      choices.push({ name, kind, cases: Object.keys(forms) });
      for (const form of Object.values(forms)) read(form as CompiledMessage);
    }
  }
  read(compileMessageOrThrow(sentence));
  return { marks, choices };
}

function tagsNest(sentence: string): boolean {
  const rest = sentence.replace(/<(\d+)>[^<]*<\/\1>|<\d+\/>/g, "");
  return rest === sentence ? !/<\/?\d+>/.test(rest) : tagsNest(rest);
}

function pluralFaults({ name, kind, cases }: Choice, language: string): string[] {
  const rules = new Intl.PluralRules(language, {
    type: kind === "plural" ? "cardinal" : "ordinal",
  });
  // Not every category is needed: Spanish has one that is only for millions.
  const needed = new Set(["other", ...COUNTS.map((count) => rules.select(count))]);
  const known: string[] = rules.resolvedOptions().pluralCategories;
  const unknown = cases.filter((form) => !known.includes(form) && !/^\d+$/.test(form));
  return [
    ...[...needed].filter((form) => !cases.includes(form)).map((form) => `{${name}} lacks ${form}`),
    ...unknown.map((form) => `{${name}} has ${form}, which this language lacks`),
  ];
}

export function translationFaults(
  english: string,
  translation: string,
  language: string,
): string[] {
  if (!translation) return ["not translated"];
  const source = partsOf(english);
  let target: typeof source;
  try {
    target = partsOf(translation);
  } catch (error) {
    return [String(error).split("\n")[0]];
  }
  const faults = [
    ...[...source.marks].filter((mark) => !target.marks.has(mark)).map((mark) => `lacks ${mark}`),
    ...[...target.marks].filter((mark) => !source.marks.has(mark)).map((mark) => `adds ${mark}`),
    ...(tagsNest(translation) ? [] : ["its tags do not nest"]),
  ];
  for (const choice of target.choices) {
    if (choice.kind !== "select") faults.push(...pluralFaults(choice, language));
  }
  for (const { name, kind, cases } of source.choices) {
    const kept = target.choices.find((choice) => choice.name === name && choice.kind === kind);
    const lost = kind === "select" ? cases.filter((form) => !kept?.cases.includes(form)) : [];
    if (!kept) faults.push(`{${name}} is no ${kind}`);
    else faults.push(...lost.map((form) => `{${name}} lacks ${form}`));
  }
  return faults;
}
