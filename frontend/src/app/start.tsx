import { render } from "preact";
import { resumeOffline } from "../offline/setup";
import { notePress } from "../session/login";
import { followAccountPreferences } from "../session/preferences";
import { App } from "./App";
import { followAppearance, keepFresh, restoreScrolling } from "./startup";

try {
  decodeURIComponent(location.pathname);
} catch {
  // The router throws on a broken escape, as in a link that was cut short.
  history.replaceState(null, "", "/not-found");
}

addEventListener("click", notePress, { capture: true, once: true });
followAppearance();
followAccountPreferences();
keepFresh();
restoreScrolling();
resumeOffline();
document.getElementById("without-script")?.remove();
render(<App />, document.body);
