import { t } from "@lingui/core/macro";
import { computed, effect, untracked } from "@preact/signals";
import type { Schemas } from "../api/client";
import { isVariant, VARIANTS, type Variant } from "../rules/variants";
import { changeMe, hadLogin, me, onLeave } from "./me";
import { forget, recall, remember, stored } from "./storage";

type Chosen = Schemas["Preferences"];
export type Preferences = Required<Chosen>;

interface Setting<Value> {
  default: Value;
  /** Its section under More settings, or "main" to be always in view. Without one, it has no control of its own. */
  section?: "main" | "playing" | "look" | "clock";
  label?: string;
  hint?: string;
  /** Its choices, with their labels. Without them, it is a switch. */
  values?: Record<Value & string, string>;
}

/** Every setting, in the order shown. tsc requires a row for each field that the API has. */
export const SETTINGS: { [Name in keyof Preferences]: Setting<Preferences[Name]> } = {
  large_print: {
    default: false,
    section: "main",
    label: t`Large print`,
    hint: t`Every card shows a large rank and suit.`,
  },
  sound: { default: true, section: "main", label: t`Sound` },
  theme: {
    default: "system",
    section: "main",
    label: t`Theme`,
    values: {
      system: t({ message: "System", context: "theme" }),
      light: t({ message: "Light", context: "theme" }),
      dark: t({ message: "Dark", context: "theme" }),
    },
  },
  send_safe_home: {
    default: false,
    section: "playing",
    label: t`Send safe cards home`,
    hint: t`After your move, a card goes to its foundation if no other card can need it.`,
  },
  auto_complete: {
    default: true,
    section: "playing",
    label: t`Auto complete`,
    hint: t`At the end of a game, the last cards go to the foundations by themselves.`,
  },
  show_fits: {
    default: false,
    section: "playing",
    label: t`Show what fits`,
    hint: t`Point at or press a pile's top card to light the cards that fit on it.`,
  },
  winnable: {
    default: true,
    section: "playing",
    label: t`Winnable deals`,
    hint: t`Every shuffle that you get can be won.`,
  },
  felt: {
    default: "green",
    section: "look",
    label: t`Table colour`,
    values: {
      green: t({ message: "Green", context: "table colour" }),
      blue: t({ message: "Blue", context: "table colour" }),
      wine: t({ message: "Wine", context: "table colour" }),
      slate: t({ message: "Slate", context: "table colour" }),
    },
  },
  back: {
    default: "aurora",
    section: "look",
    label: t`Card back`,
    values: {
      aurora: t({ message: "Aurora", context: "card back" }),
      pines: t({ message: "Pines", context: "card back" }),
      lattice: t({ message: "Lattice", context: "card back" }),
    },
  },
  four_colours: {
    default: false,
    section: "look",
    label: t`Four-colour deck`,
    hint: t`Each suit has its own colour.`,
  },
  left_handed: { default: false, section: "look", label: t`Left-handed layout` },
  animation: {
    default: "normal",
    section: "look",
    label: t`Animation`,
    values: {
      off: t({ message: "Off", context: "animation" }),
      fast: t({ message: "Fast", context: "animation" }),
      normal: t({ message: "Normal", context: "animation" }),
      slow: t({ message: "Slow", context: "animation" }),
    },
  },
  hide_clock: {
    default: false,
    section: "clock",
    label: t`Hide the clock`,
    hint: t`Your time still counts. You see it when you win.`,
  },
  auto_break: {
    default: false,
    section: "clock",
    label: t`Automatic breaks`,
    hint: t`On a daily board, switching to another app or tab uses one of your two breaks.`,
  },
  // Settings shows each of these two pairs as one choice.
  autoplay: { default: true },
  select_and_place: { default: false },
  live_verdict: { default: false },
  show_odds: { default: false },
  seen_intro: { default: false },
  variant: { default: "" },
};

const DEFAULTS = Object.fromEntries(
  Object.entries(SETTINGS).map(([name, setting]) => [name, setting.default]),
) as Preferences;

/** The device keeps a copy even for an account, so the right look shows before any reply. */
const chosen = stored<Chosen>("preferences", Object);
const UNSAVED = "unsaved-preferences";
/** A logged-in player's changes that the server has not yet acknowledged. */
const unsaved = stored<Chosen>(UNSAVED, Object);
/** With an account's id: those that were still unsaved when its login ended. */
const LEFT_UNSAVED = `${UNSAVED}.`;
/** The account that `chosen` belongs to, once its login has ended. */
const leftBy = stored("preferences-left-by", (found) => found as number | null);
let saving = false;

export const preferences = computed<Preferences>(() => ({ ...DEFAULTS, ...chosen.value }));

export function setPreference<Name extends keyof Preferences>(
  name: Name,
  value: Preferences[Name],
): void {
  const isGuest = me.value?.username === null;
  unsaved.update((waiting) => (isGuest ? {} : { ...waiting, [name]: value }));
  chosen.update((all) => ({ ...all, [name]: value }));
  save();
}

/** Whether the player has opened a game, as far as their settings tell. */
export function hasPlayed(): boolean {
  return Boolean(preferences.value.variant) || preferences.value.seen_intro;
}

/** The game that the player opened last. A newcomer's is Classic Yukon. */
export function usualVariant(): Variant {
  const { variant } = preferences.value;
  return isVariant(variant) ? variant : "hard";
}

/** The player's own game, or else the first with the same goal. Until they have one, the first. */
export function usualAmong(variants: Variant[]): Variant | undefined {
  const { variant } = preferences.value;
  if (!isVariant(variant)) return variants[0];
  if (variants.includes(variant)) return variant;
  const goal = VARIANTS[variant].has_foundations;
  return variants.find((other) => VARIANTS[other].has_foundations === goal) ?? variants[0];
}

/** What is unsaved waits for its own account. */
function putAway(account: number): void {
  leftBy.update(() => account);
  unsaved.update((waiting) => {
    if (Object.keys(waiting).length) remember(LEFT_UNSAVED + account, waiting);
    return {};
  });
}

/** So that the next person on this device starts afresh. */
function forgetUnlessOf(account: number | null): void {
  leftBy.update((owner) => {
    if (owner !== null && owner !== account) {
      chosen.update(({ seen_intro }) => (seen_intro ? { seen_intro } : {}));
    }
    return null;
  });
}

async function save(): Promise<void> {
  const sent = unsaved.value;
  if (saving || !me.value?.username || Object.keys(sent).length === 0) return;
  saving = true;
  try {
    await changeMe({ preferences: sent });
  } catch {
    // They stay unsaved, and go with the next change, visit or return to the network.
    return;
  } finally {
    saving = false;
  }
  unsaved.update((waiting) => (JSON.stringify(waiting) === JSON.stringify(sent) ? {} : waiting));
  await save();
}

/** The account's settings win over the device's, and the device's fill in what it lacks. */
export function followAccountPreferences(): void {
  onLeave(putAway);
  effect(() => {
    const account = me.value;
    if (!account) return;
    untracked(() => {
      // A login that ran out changes nothing in mid-game. A logout or the next login does.
      if (account.username || !hadLogin.value) forgetUnlessOf(account.account);
      if (!account.username) return;
      const lacking = Object.entries(chosen.value).filter(
        ([name]) => !(name in account.preferences),
      );
      const left = Object(recall(LEFT_UNSAVED + account.account));
      forget(LEFT_UNSAVED + account.account);
      unsaved.update((waiting) => ({ ...Object.fromEntries(lacking), ...left, ...waiting }));
      chosen.update((all) => ({ ...all, ...account.preferences, ...unsaved.value }));
      save();
    });
  });
}
