import "./ui/theme.css";
import "./ui/base.css";
import "./ui/layout.css";
import { render } from "preact";
import { App } from "./app/App";
import { followAppearance } from "./app/appearance";
import { restoreScrolling } from "./app/scrolling";
import { keepFresh } from "./app/staleness";
import { resumeOffline } from "./offline/setup";
import { notePress } from "./session/links";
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
