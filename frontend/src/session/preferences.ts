import { computed, effect, signal, untracked } from "@preact/signals";
import { api, type Schemas, unwrap } from "../api/client";
import { me } from "./me";
import { recall, remember } from "./storage";

type Chosen = Schemas["Preferences"];
export type Preferences = Required<Chosen>;

const DEFAULTS: Preferences = {
  autoplay: true,
  select_and_place: false,
  auto_complete: true,
  winnable: true,
  live_verdict: false,
  show_fits: false,
  theme: "system",
  felt: "green",
  back: "aurora",
  four_colours: false,
  left_handed: false,
  animation: "normal",
  sound: true,
  hide_clock: false,
  seen_intro: false,
};

/** The device keeps a copy even for an account, so the right look shows before any reply. */
const chosen = signal<Chosen>(Object(recall("preferences")));
/** A logged-in player's changes that the server has not yet acknowledged. */
let unsaved: Chosen = Object(recall("unsaved-preferences"));
let saving = false;

export const preferences = computed<Preferences>(() => ({ ...DEFAULTS, ...chosen.value }));

export function setPreference<Name extends keyof Preferences>(
  name: Name,
  value: Preferences[Name],
): void {
  const isGuest = me.value?.username === null;
  keep({ ...chosen.value, [name]: value }, isGuest ? {} : { ...unsaved, [name]: value });
  save();
}

/** After a logout, so that the next person on this device starts afresh. */
export function forgetPreferences(): void {
  keep({ seen_intro: preferences.value.seen_intro }, {});
}

function keep(all: Chosen, notYetSaved: Chosen): void {
  chosen.value = all;
  unsaved = notYetSaved;
  remember("preferences", all);
  remember("unsaved-preferences", notYetSaved);
}

/** One request at a time, so that changes arrive in order. */
async function save(): Promise<void> {
  if (saving || !me.value?.username || Object.keys(unsaved).length === 0) return;
  const sent = unsaved;
  saving = true;
  try {
    await unwrap(api.PATCH("/api/v1/me", { body: { preferences: sent }, keepalive: true }));
  } catch {
    // They stay unsaved, and go with the next change, visit or return to the network.
    return;
  } finally {
    saving = false;
  }
  if (unsaved === sent) keep(chosen.value, {});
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
      keep(
        { ...chosen.value, ...account.preferences, ...unsaved },
        { ...Object.fromEntries(lacking), ...unsaved },
      );
      save();
    });
  });
  addEventListener("online", save);
}
