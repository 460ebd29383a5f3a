import "./Logo.css";

/** The brand mark, one em square. It is the favicon, so the browser fetches it once for both. */
export function Logo() {
  return <img class="logo" src={`${import.meta.env.BASE_URL}favicon.svg`} alt="" />;
}
