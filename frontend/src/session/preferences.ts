import { computed, effect, untracked } from "@preact/signals";
import { api, type Schemas, unwrap } from "../api/client";
import { me } from "./me";
import { stored } from "./storage";

type Chosen = Schemas["Preferences"];
export type Preferences = Required<Chosen>;

const DEFAULTS: Preferences = {
  autoplay: true,
  select_and_place: false,
  auto_complete: true,
  winnable: true,
  live_verdict: false,
  show_odds: false,
  show_fits: false,
  theme: "system",
  felt: "green",
  back: "aurora",
  four_colours: false,
  left_handed: false,
  animation: "normal",
  sound: true,
  hide_clock: false,
  auto_break: false,
  seen_intro: false,
};

/** The device keeps a copy even for an account, so the right look shows before any reply. */
const chosen = stored<Chosen>("preferences", Object);
/** A logged-in player's changes that the server has not yet acknowledged. */
const unsaved = stored<Chosen>("unsaved-preferences", Object);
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

/** After a logout, so that the next person on this device starts afresh. */
export function forgetPreferences(): void {
  unsaved.update(() => ({}));
  chosen.update(({ seen_intro }) => ({ seen_intro: Boolean(seen_intro) }));
}

/** One request at a time, so that changes arrive in order. */
async function save(): Promise<void> {
  const sent = unsaved.value;
  if (saving || !me.value?.username || Object.keys(sent).length === 0) return;
  saving = true;
  try {
    await unwrap(api.PATCH("/api/v1/me", { body: { preferences: sent }, keepalive: true }));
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
  effect(() => {
    const account = me.value;
    if (!account?.username) return;
    untracked(() => {
      const lacking = Object.entries(chosen.value).filter(
        ([name]) => !(name in account.preferences),
      );
      unsaved.update((waiting) => ({ ...Object.fromEntries(lacking), ...waiting }));
      chosen.update((all) => ({ ...all, ...account.preferences, ...unsaved.value }));
      save();
    });
  });
}
