/** Keeps the device's language and the account's the same. */

import { t } from "@lingui/core/macro";
import { keepLanguage, type Language, wantedLanguage } from "../language/choice";
import { language, loadText } from "../language/i18n";
import { changeMe, currentAccount, type Me } from "./me";

async function loadAllText(of: Language): Promise<void> {
  await Promise.all([loadText("table", of), loadText("rest", of)]);
}

/** Reloads the page in a language. If its sentences or the site cannot be reached, nothing changes. */
export async function chooseLanguage(chosen: Language): Promise<void> {
  await loadAllText(chosen);
  if (currentAccount()) await changeMe({ language: chosen });
  try {
    keepLanguage(chosen);
  } catch {
    throw new Error(t`This browser cannot keep your choice. Allow this site to store data.`);
  }
  location.reload();
}

/** An account that has no language gets the page's. */
export async function followLanguage(player: Me | null): Promise<void> {
  if (player?.account && !player.language) await changeMe({ language: language as Language });
}

/** Takes up the account's language, or else one that was chosen in another tab. */
export async function takeUpLanguage(player: Me | null): Promise<void> {
  const wanted = player?.language ?? wantedLanguage();
  // A device that kept a language without its sentences could not open the app offline.
  if (wanted !== language) await loadAllText(wanted);
  if (player?.language) keepLanguage(wanted);
  if (wanted !== language) location.reload();
}
