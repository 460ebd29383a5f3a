import { site } from "../session/site";
import "./Logo.css";

/** The site's logo, one em square. It is the favicon, so the browser fetches it once for both. */
export function Logo() {
  return <img class="logo" src={site.value.logo} alt="" />;
}
