import table from "./variants.json";

/** The rows of games/rules/variants.py. `npm run api` writes the JSON from it. */
export const VARIANTS = table;

export type Variant = keyof typeof VARIANTS;

export const ALL_VARIANTS = Object.keys(VARIANTS) as Variant[];

export function isVariant(text: string): text is Variant {
  return Object.hasOwn(VARIANTS, text);
}

/** "Classic Yukon (the Hard level)" */
export function fullName(variant: Variant): string {
  const { title, note } = VARIANTS[variant];
  return note ? `${title} (${note})` : title;
}

/** "Classic Yukon" */
export function shortName(variant: Variant): string {
  return VARIANTS[variant].title;
}

/** "Classic" */
export function briefName(variant: Variant): string {
  return shortName(variant).replace(/^Yukon | (Yukon|Solitaire)$/, "");
}
