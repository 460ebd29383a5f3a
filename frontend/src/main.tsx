import "./ui/theme.css";
import "./ui/base.css";
import "./ui/layout.css";
import { render } from "preact";
import { App } from "./app/App";
import { followAppearance } from "./app/appearance";
import { resumeOffline } from "./game/offline";
import { refreshMe } from "./session/me";
import { followAccountPreferences } from "./session/preferences";

try {
  decodeURIComponent(location.pathname);
} catch {
  // The router throws on a broken escape, as in a link that was cut short.
  history.replaceState(null, "", "/not-found");
}

followAppearance();
followAccountPreferences();
// A page that needs to know the player asks again, and shows the failure.
refreshMe().catch(() => {});
resumeOffline();
render(<App />, document.body);
