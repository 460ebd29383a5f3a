import { site } from "../session/site";

const RING = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18Z";
const SPEAKER = "M4 9.5v5h3.5L12 18.5v-13L7.5 9.5Z";

/** Strokes on a grid of 24. */
const PATHS = {
  undo: "M9 5 4 10l5 5M4 10h10.5a5 5 0 0 1 0 10H11",
  redo: "m15 5 5 5-5 5M20 10H9.5a5 5 0 0 0 0 10H13",
  restart: "M4 4v5h5M4.6 9A8 8 0 1 1 4 13",
  hint: "M9.5 18h5M10.5 21h3M9.5 15c0-2-3.5-3-3.5-6.5a6 5.5 0 0 1 12 0c0 3.5-3.5 4.5-3.5 6.5Z",
  pause: "M8.5 5v14M15.5 5v14",
  cup: "M4.5 9h12v6a5 5 0 0 1-5 5h-2a5 5 0 0 1-5-5ZM16.5 10.5H18a2.7 2.7 0 0 1 0 5.4h-1.6M8.5 3.5V6m4-2.5V6",
  chart: "M4 4v16h16M8 16h3v-4h4V7h4",
  play: "M7.5 4.5v15l12-7.5Z",
  first: "M6 5v14M18 5l-7 7 7 7",
  last: "M18 5v14M6 5l7 7-7 7",
  previous: "m15 5-7 7 7 7",
  next: "m9 5 7 7-7 7",
  back: "m11 5-7 7 7 7M4 12h16",
  menu: "M4 7h16M4 12h16M4 17h16",
  close: "m6 6 12 12M18 6 6 18",
  check: "m5 12.5 4.5 4.5L19 7",
  plus: "M12 5v14M5 12h14",
  flag: "M5.5 21V4h13l-3 4.5 3 4.5h-13",
  settings:
    "M4 7h9m4 0h3M4 17h3m4 0h9M15 5a2 2 0 1 0 0 4 2 2 0 0 0 0-4ZM9 15a2 2 0 1 0 0 4 2 2 0 0 0 0-4Z",
  help: `${RING}M9.5 9.5a2.5 2.5 0 1 1 3.7 2.2c-.8.5-1.2 1-1.2 1.8M12 16.8v.1`,
  info: `${RING}M12 11v5.5M12 7.6v.1`,
  smile: `${RING}M8.5 14a4 4 0 0 0 7 0M9 9.5v.5m6-.5v.5`,
  clock: `${RING}M12 7v5l3.5 2`,
  globe: `${RING}M3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18Z`,
  warning: "M12 4 2.5 20h19ZM12 10v4.5M12 17.2v.1",
  offline: "m4 4 16 16M16 18H7A4.5 4.5 0 0 1 6.5 9M10 5.5a6 6 0 0 1 8 4.7 4 4 0 0 1 2.5 6.3",
  sound: `${SPEAKER}M15.5 9a4.2 4.2 0 0 1 0 6M18.2 6.2a8.2 8.2 0 0 1 0 11.6`,
  mute: `${SPEAKER}M16 9.5l5 5m0-5-5 5`,
  keyboard: "M3 6h18v12H3ZM7 10h.1m3.2 0h.1m3.2 0h.1m3.2 0h.1M8 14.5h8",
  cards:
    "M10 3.5h9a1 1 0 0 1 1 1v12a1 1 0 0 1-1 1h-9a1 1 0 0 1-1-1v-12a1 1 0 0 1 1-1ZM6 7l-2.5.7L7 21l6-1",
  shuffle:
    "M3 7h3c5 0 6 10 11 10h4M3 17h3c1.5 0 2.6-.9 3.5-2.2M21 7h-4c-1.5 0-2.6.9-3.5 2.2M18 4l3 3-3 3m0 4 3 3-3 3",
  review: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13ZM15.5 15.5 20.5 20.5",
  home: "m3.5 11.5 8.5-8 8.5 8M6 9.5V20h4v-5.5h4V20h4V9.5",
  calendar: "M4 6h16v14H4ZM4 10.5h16M8 3.5V7m8-3.5V7",
  trophy:
    "M7.5 4h9v5.5a4.5 4.5 0 0 1-9 0ZM7.5 6H4c0 3.5 1.5 5 3.8 5M16.5 6H20c0 3.5-1.5 5-3.8 5M12 14v6m-4 0h8",
  crown: "M5 19h14M5 15.5 3.5 7l5 3.5L12 4.5l3.5 6 5-3.5L19 15.5Z",
  flame: "M12 3c.5 4 6 6 6 12a6 6 0 0 1-12 0c0-2 .8-3.5 2-5 .4 1.3 1 2 2 2.5-.5-3.5 0-7 2-9.5Z",
  user: "M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8ZM4.5 20.5c.5-3.5 3.5-5.5 7.5-5.5s7 2 7.5 5.5",
  users:
    "M9 5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7ZM2.5 19.5C3 16.5 5.5 15 9 15s6 1.5 6.5 4.5M16 5.3a3.5 3.5 0 0 1 0 6.4M18 15.4c2 .6 3.2 2 3.5 4.1",
  book: "M12 6.5C10 5 7 4.5 3.5 5v13c3.5-.5 6.5 0 8.5 1.5 2-1.5 5-2 8.5-1.5V5C17 4.5 14 5 12 6.5Zm0 0v13",
  share: "M12 15V3.5M8 7l4-4 4 4M8 11H5v9.5h14V11h-3",
  picture: "M3.5 5h17v14h-17Zm0 11 5-5 4.5 4.5 2.5-2.5 5 5M15.5 9v.1",
  download: "M12 4v11.5M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  bell: "M6 10a6 6 0 0 1 12 0v4l2 3.5H4L6 14ZM10 20.5h4",
  mail: "M3.5 5.5h17v13h-17Zm0 1 8.5 7 8.5-7",
  lock: "M5.5 11h13v9.5h-13ZM8.5 11V7.5a3.5 3.5 0 0 1 7 0V11",
  key: "M8 11.5a4.25 4.25 0 1 0 0 8.5 4.25 4.25 0 0 0 0-8.5ZM11 12.7 19.5 4M16.5 7l3 3",
  eye: "M2.5 12C5 7.5 8 5.5 12 5.5s7 2 9.5 6.5c-2.5 4.5-5.5 6.5-9.5 6.5S5 16.5 2.5 12ZM12 9.2a2.8 2.8 0 1 0 0 5.6 2.8 2.8 0 0 0 0-5.6Z",
  leave: "M10 4H5v16h5M10 12h10.5M16.5 8l4 4-4 4",
} as const;

export type IconName = keyof typeof PATHS;

/** Decoration only: the control around it carries the name. Sized by the font. */
export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

/** The site's logo, one em square. It is the favicon, so the browser fetches it once for both. */
export function Logo() {
  return <img class="logo" src={site.value.logo} alt="" />;
}
