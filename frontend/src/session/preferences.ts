import { signal } from "@preact/signals";
import { recall, remember } from "./storage";

export interface Preferences {
  autoplay: boolean;
  select_and_place: boolean;
  auto_complete: boolean;
  winnable: boolean;
  live_verdict: boolean;
  show_fits: boolean;
  theme: "system" | "light" | "dark";
  felt: "green" | "blue" | "wine" | "slate";
  back: "aurora" | "pines" | "lattice";
  four_colours: boolean;
  left_handed: boolean;
  animation: "off" | "fast" | "normal" | "slow";
  sound: boolean;
  hide_clock: boolean;
  seen_intro: boolean;
}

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

export const preferences = signal<Preferences>({ ...DEFAULTS, ...Object(recall("preferences")) });

export function setPreference<Name extends keyof Preferences>(
  name: Name,
  value: Preferences[Name],
): void {
  preferences.value = { ...preferences.value, [name]: value };
  remember("preferences", preferences.value);
}
