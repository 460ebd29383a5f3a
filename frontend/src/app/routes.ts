import type { ComponentType } from "preact";

const pages = import.meta.glob<{ default: ComponentType }>("../pages/**/*Page.tsx");

export interface PageRoute {
  path: string;
  load: () => Promise<{ default: ComponentType }>;
  /** The page fills the screen, and brings its own `<main>` and way home. */
  bare?: boolean;
}

function page(path: string, file: string, bare = false): PageRoute {
  return {
    path,
    bare,
    load: pages[`../pages/${file}Page.tsx`] ?? (async () => ({ default: () => file })),
  };
}

export const ROUTES: PageRoute[] = [
  page("/", "home/Home"),
  page("/play/:variant", "play/NewGame", true),
  page("/game/:id", "play/Game", true),
  page("/game/:id/review", "play/Review", true),
  page("/deal/:code", "play/Deal"),
  page("/learn/:variant?", "learn/Learn"),
  page("/settings", "settings/Settings"),
  page("/account", "account/Account"),
  page("/account/reset", "account/Reset"),
  page("/account/verify", "account/Verify"),
  page("/login", "account/Login"),
  page("/signup", "account/Signup"),
  page("/profile", "profile/Profile"),
  page("/:unknown*", "NotFound"),
];
