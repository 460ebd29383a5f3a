import "./styles.css";
import { render } from "preact";
import { App } from "./app/App";
import { followAppearance, keepFresh, restoreScrolling } from "./app/startup";
import { resumeOffline } from "./offline/setup";
import { notePress } from "./session/login";
import { followAccountPreferences } from "./session/preferences";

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
