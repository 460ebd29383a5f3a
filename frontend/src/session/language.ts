/** Keeps the device's language and the account's the same. */

import { t } from "@lingui/core/macro";
import { keepLanguage, type Language, wantedLanguage } from "../language/choice";
import { language, loadText } from "../language/i18n";
import { changeMe, currentAccount, type Me } from "./me";

/** Reloads the page in a language. If its sentences or the site cannot be reached, nothing changes. */
export async function chooseLanguage(chosen: Language): Promise<void> {
  await Promise.all([loadText("table", chosen), loadText("rest", chosen)]);
  if (currentAccount()) await changeMe({ language: chosen });
  try {
    keepLanguage(chosen);
  } catch {
    throw new Error(t`This browser cannot keep your choice. Allow this site to store data.`);
  }
  location.reload();
}

/** An account's language wins over the device's, and an account that has none gets the page's. */
export async function followLanguage(player: Me | null): Promise<void> {
  if (player?.language) keepLanguage(player.language);
  else if (player?.account) await changeMe({ language: language as Language });
}

/** Takes up a language that was chosen in another tab or on another device. */
export async function takeUpLanguage(): Promise<void> {
  const wanted = wantedLanguage();
  if (wanted === language) return;
  // Without a network, the reload would end on an empty page.
  await loadText("table", wanted);
  location.reload();
}
