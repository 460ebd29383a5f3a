export type Variant = "kings" | "hard" | "medium" | "easy";

export interface VariantRules {
  name: string;
  hasFaceDownCards: boolean;
  hasFoundations: boolean;
  anyCardFillsGap: boolean;
  kingBuildsOnAce: boolean;
}

const YUKON = {
  hasFaceDownCards: false,
  hasFoundations: true,
  anyCardFillsGap: false,
  kingBuildsOnAce: false,
};

export const VARIANTS: Record<Variant, VariantRules> = {
  kings: {
    ...YUKON,
    name: "Yukon Kings",
    hasFaceDownCards: true,
    hasFoundations: false,
    kingBuildsOnAce: true,
  },
  hard: { ...YUKON, name: "Yukon, Hard (hidden cards)", hasFaceDownCards: true },
  medium: { ...YUKON, name: "Yukon, Medium (all face up)" },
  easy: { ...YUKON, name: "Yukon, Easy (relaxed)", anyCardFillsGap: true },
};

export function isVariant(text: string): text is Variant {
  return Object.hasOwn(VARIANTS, text);
}
