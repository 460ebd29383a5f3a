import "./ui/theme.css";
import "./ui/base.css";
import { render } from "preact";
import { App } from "./app/App";
import { followAppearance } from "./app/appearance";
import { refreshMe } from "./session/me";

followAppearance();
// A page that needs to know the player asks again, and shows the failure.
refreshMe().catch(() => {});
render(<App />, document.body);
