/** Which language this device wants. It runs before the app, and so imports none of it. */

import LANGUAGES from "../../../config/settings/languages.json";

export type Language = keyof typeof LANGUAGES;

/** Each language's name for itself. */
export { LANGUAGES };

const KEY = "yukon.language";
const ALL = Object.keys(LANGUAGES) as Language[];

const withoutRegion = (tag: string) => tag.toLowerCase().split("-")[0];

function nearest(tag: string): Language | undefined {
  return (
    ALL.find((offered) => offered === tag) ??
    ALL.find((offered) => withoutRegion(offered) === withoutRegion(tag))
  );
}

/** The player's choice, or else the first of the browser's languages that the site has. */
export function wantedLanguage(): Language {
  let chosen = "";
  try {
    chosen = localStorage.getItem(KEY) ?? "";
  } catch {
    // The browser blocks storage.
  }
  return [chosen, ...navigator.languages].map(nearest).find(Boolean) ?? "en";
}

/** Throws if the browser blocks storage, or it is full. */
export function keepLanguage(language: Language): void {
  localStorage.setItem(KEY, language);
}

/** "es-MX", for Spanish in a Mexican browser. The page's English is British. */
export function localeOf(language: string): string {
  const regional = navigator.languages.find(
    (tag) => /^\w+-([A-Z]{2}|\d{3})$/.test(tag) && withoutRegion(tag) === withoutRegion(language),
  );
  return regional ?? (language === "en" ? "en-GB" : language);
}
