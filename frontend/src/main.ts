/** Starts the app once its sentences have come, so that a module's constants can be translated. */

import "./styles.css";
import { localeOf, wantedLanguage } from "./language/choice";
import { loadText, setLanguage } from "./language/i18n";

const language = wantedLanguage();
document.documentElement.lang = language;
setLanguage(language, localeOf(language));
// Any other page will ask for these, and says so then if they fail.
if (!/^\/(play|game)\//.test(location.pathname)) loadText("rest").catch(() => {});
loadText("table")
  .then(() => import("./app/start"))
  .catch((error) => {
    // A download failed, so the page is empty. An installed app has no button that reloads it.
    for (const sign of ["online", "pointerup"]) addEventListener(sign, () => location.reload());
    reportError(error);
  });
