import { effect, signal } from "@preact/signals";
import { preferences } from "../session/preferences";

/** Keeps the attributes of `<html>`, which all style sheets read, in step with the settings. */
export function followAppearance(): void {
  const darkQuery = matchMedia("(prefers-color-scheme: dark)");
  const deviceIsDark = signal(darkQuery.matches);
  darkQuery.addEventListener("change", () => {
    deviceIsDark.value = darkQuery.matches;
  });
  effect(() => {
    const { theme, felt, back, four_colours } = preferences.value;
    const deviceTheme = deviceIsDark.value ? "dark" : "light";
    Object.assign(document.documentElement.dataset, {
      theme: theme === "system" ? deviceTheme : theme,
      felt,
      back,
      deck: four_colours ? "four" : "two",
    });
  });
}
