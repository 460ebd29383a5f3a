import { t } from "@lingui/core/macro";
import table from "./variants.json";

export type Variant = keyof typeof table;

type Words = {
  title: string;
  /** Beside the other games' names. */
  brief: string;
  /** Where there is room. */
  full: string;
  /** In the New game dialog. */
  summary: string;
  /** On the home page's tile. */
  tagline: string;
};

const WORDS: Record<Variant, Words> = {
  kings: {
    title: t`Yukon Kings`,
    brief: t({ message: "Kings", context: "game" }),
    full: t`Yukon Kings`,
    summary: t`No foundations. Build four piles from King down to Ace.`,
    tagline: t`Build four piles from King to Ace.`,
  },
  hard: {
    title: t`Classic Yukon`,
    brief: t({ message: "Classic", context: "game" }),
    full: t`Classic Yukon (the Hard level)`,
    summary: t`The Hard level, with 21 hidden cards.`,
    tagline: t`The Hard level, with hidden cards.`,
  },
  medium: {
    title: t`Medium Yukon`,
    brief: t({ message: "Medium", context: "game" }),
    full: t`Medium Yukon (all face up)`,
    summary: t`Yukon with every card face up.`,
    tagline: t`Every card is face up.`,
  },
  easy: {
    title: t`Easy Yukon`,
    brief: t({ message: "Easy", context: "game" }),
    full: t`Easy Yukon (all face up, relaxed)`,
    summary: t`Yukon with every card face up, and any card can fill an empty pile.`,
    tagline: t`Any card can go on an empty pile.`,
  },
  russian: {
    title: t`Russian Solitaire`,
    brief: t({ message: "Russian", context: "game" }),
    full: t`Russian Solitaire (by suit)`,
    summary: t`Like Classic Yukon, but a card goes only on its own suit.`,
    tagline: t`A card goes only on its own suit.`,
  },
};

export const ALL_VARIANTS = Object.keys(table) as Variant[];

/** The rows of games/rules/variants.py, from which `npm run api` writes the JSON, with their words. */
export const VARIANTS = Object.fromEntries(
  ALL_VARIANTS.map((variant) => [variant, { ...table[variant], ...WORDS[variant] }]),
) as Record<Variant, (typeof table)[Variant] & Words>;

export function isVariant(text: string): text is Variant {
  return Object.hasOwn(VARIANTS, text);
}

/** "Classic Yukon (the Hard level)" */
export function fullName(variant: Variant): string {
  return VARIANTS[variant].full;
}

/** "Classic Yukon" */
export function shortName(variant: Variant): string {
  return VARIANTS[variant].title;
}

/** "Classic" */
export function briefName(variant: Variant): string {
  return VARIANTS[variant].brief;
}
