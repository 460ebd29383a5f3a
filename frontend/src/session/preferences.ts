import { computed, effect, untracked } from "@preact/signals";
import type { Schemas } from "../api/client";
import { ALL_VARIANTS, shortName, VARIANTS } from "../rules/variants";
import { changeMe, hadLogin, me, onLeave } from "./me";
import { forget, recall, remember, stored } from "./storage";

type Chosen = Schemas["Preferences"];
export type Preferences = Required<Chosen>;

interface Setting<Value> {
  default: Value;
  /** Its section in Settings. Without one, it is not shown. */
  section?: "Moving cards" | "Ordinary shuffles" | "Look" | "Motion, sound and clock";
  label?: string;
  hint?: string;
  /** Its choices. Without them, it is a switch. */
  values?: Value[];
}

const NO_FOUNDATIONS = ALL_VARIANTS.filter((variant) => !VARIANTS[variant].has_foundations);

/** Every setting, in the order shown. tsc requires a row for each field that the API has. */
export const SETTINGS: { [Name in keyof Preferences]: Setting<Preferences[Name]> } = {
  autoplay: {
    default: true,
    section: "Moving cards",
    label: "Autoplay",
    hint: "A tap plays the card. Off, only a drag moves it.",
  },
  select_and_place: {
    default: false,
    section: "Moving cards",
    label: "Select and place",
    hint: "Tap a card, then its pile. Overrides Autoplay.",
  },
  auto_complete: {
    default: true,
    section: "Moving cards",
    label: "Auto complete",
    hint: `Sends the last cards home. Never in ${NO_FOUNDATIONS.map(shortName).join(" or ")}.`,
  },
  send_safe_home: {
    default: false,
    section: "Moving cards",
    label: "Send safe cards home",
    hint: "After your move, a card goes to its foundation if no other card can need it.",
  },
  show_fits: {
    default: false,
    section: "Moving cards",
    label: "Show what fits",
    hint: "Point at or press a pile's top card to light the cards that fit on it.",
  },
  left_handed: { default: false, section: "Moving cards", label: "Left-handed layout" },
  winnable: {
    default: true,
    section: "Ordinary shuffles",
    label: "Winnable deals",
    hint: "Deal only shuffles that are proved winnable.",
  },
  live_verdict: {
    default: false,
    section: "Ordinary shuffles",
    label: "Live verdict",
    hint: "Says after each move whether you can still win. Marks the game assisted.",
  },
  show_odds: {
    default: false,
    section: "Ordinary shuffles",
    label: "Show the odds",
    hint: "Shows what each move does to the chance that the game can be won. Marks the game assisted.",
  },
  large_print: {
    default: false,
    section: "Look",
    label: "Large print",
    hint: "Every card shows a large rank and suit.",
  },
  theme: {
    default: "system",
    section: "Look",
    label: "Theme",
    values: ["system", "light", "dark"],
  },
  felt: {
    default: "green",
    section: "Look",
    label: "Felt",
    values: ["green", "blue", "wine", "slate"],
  },
  back: {
    default: "aurora",
    section: "Look",
    label: "Card back",
    values: ["aurora", "pines", "lattice"],
  },
  four_colours: {
    default: false,
    section: "Look",
    label: "Four-colour deck",
    hint: "Two warm suits and two dark ones.",
  },
  animation: {
    default: "normal",
    section: "Motion, sound and clock",
    label: "Animation",
    values: ["off", "fast", "normal", "slow"],
  },
  sound: { default: true, section: "Motion, sound and clock", label: "Sound" },
  hide_clock: {
    default: false,
    section: "Motion, sound and clock",
    label: "Hide the clock",
    hint: "Your time still counts, and shows when you win.",
  },
  auto_break: {
    default: false,
    section: "Motion, sound and clock",
    label: "Automatic breaks",
    hint: "In a daily game, switching to another app or tab takes one of your two breaks.",
  },
  seen_intro: { default: false },
};

const DEFAULTS = Object.fromEntries(
  Object.entries(SETTINGS).map(([name, setting]) => [name, setting.default]),
) as Preferences;

/** The device keeps a copy even for an account, so the right look shows before any reply. */
const chosen = stored<Chosen>("preferences", Object);
/** A logged-in player's changes that the server has not yet acknowledged. */
const unsaved = stored<Chosen>("unsaved-preferences", Object);
/** With an account's id: those that were still unsaved when its login ended. */
const LEFT_UNSAVED = "unsaved-preferences.";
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
