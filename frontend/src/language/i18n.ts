/** The page's language and its sentences. A page keeps its language until it is loaded again. */

import { type MessageDescriptor, setupI18n } from "@lingui/core";
import { t } from "@lingui/core/macro";

/** The table loads only its own sentences. */
type Part = "table" | "rest";

/** The addresses of each language's parts. catalogues.ts fills them in. */
declare const CATALOGUES: Record<string, Record<Part, string>>;

export const i18n = setupI18n({ locale: "en", messages: { en: {} } });

/** Such as "pt-BR": one of config/settings/languages.json. */
export let language = "en";
/** For `Intl`: the language, in the browser's region if the browser names one for it. */
export let locale = "en-GB";

export function setLanguage(chosen: string, region: string): void {
  [language, locale] = [chosen, region];
  i18n.loadAndActivate({ locale: language, locales: [locale], messages: {} });
}

export async function loadText(part: Part, of = language): Promise<void> {
  const address = CATALOGUES[of]?.[part] ?? "";
  const { default: messages } = await import(/* @vite-ignore */ address).catch((cause) => {
    throw new Error(t`You may be offline, or the site was just updated.`, { cause });
  });
  i18n.load(of, messages);
}

/** Lingui would decode `\x41` in a league's name, so a noncharacter stands in for the backslash. */
const BACKSLASH = "\ufdd0";

/** What the `t` macro calls. */
export const translator = {
  _({ values = {}, ...sentence }: MessageDescriptor): string {
    const safe = Object.entries(values).map(([name, value]) => [
      name,
      typeof value === "string" ? value.replaceAll("\\", BACKSLASH) : value,
    ]);
    const filled = { ...sentence, values: Object.fromEntries(safe) };
    return i18n._(filled).replaceAll(BACKSLASH, "\\");
  },
};
