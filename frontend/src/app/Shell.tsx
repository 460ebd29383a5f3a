import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { useLocation } from "preact-iso";
import { CONNECTION_WORDS, connection } from "../api/connection";
import { useModule } from "../api/useQuery";
import { Logo } from "../cards/Logo";
import { isOutdated, keepOfflineAfter } from "../offline/setup";
import { maySignUp } from "../session/invitation";
import { authLink, safeNext } from "../session/links";
import { me } from "../session/me";
import { site } from "../session/site";
import { LinkButton } from "../ui/Button";
import { Icon, type IconName } from "../ui/Icon";
import { Announcement } from "./Announcement";
import { Footer } from "./Footer";
import { RenamedNotice } from "./RenamedNotice";
import "./Shell.css";

const TABS: { href: string; label: string; icon: IconName }[] = [
  { href: "/", label: "Play", icon: "cards" },
  { href: "/calendar", label: "Calendar", icon: "calendar" },
  { href: "/standings", label: "Standings", icon: "trophy" },
  { href: "/leagues", label: "Leagues", icon: "users" },
  { href: "/profile", label: "Profile", icon: "user" },
];

/** How many letters fit a phone's header at full size. */
const SHORT_NAME = 6;
/** A visitor who goes straight to a game has the line to themselves until its table is up. */
const KEEP_OFFLINE_AFTER_MS = 3000;

function ConnectionNotice() {
  const state = connection.value;
  return (
    <div role="status">
      {state !== "fine" && (
        <p class="connection-notice night small">
          <Icon name={state === "slow" ? "clock" : "offline"} />
          {CONNECTION_WORDS[state]} {state !== "slow" && "This page may be out of date."}
        </p>
      )}
    </div>
  );
}

/** The header, navigation and `<main>` around every page but the card table. */
export function Shell({ children }: { children: ComponentChildren }) {
  const { path, url, query } = useLocation();
  const { name } = site.value;
  const username = me.value?.username;
  const races = useModule(() => import("../pages/race/LeagueRaces"), Boolean(username));
  const next = safeNext(query.next ?? url);
  const current = (href: string) =>
    path === href || path.startsWith(`${href}/`) ? "page" : undefined;
  useEffect(() => keepOfflineAfter(KEEP_OFFLINE_AFTER_MS), []);
  // The home page is the one where a reload loses neither a game nor a form.
  const takesUpRelease = isOutdated.value && path === "/";
  useEffect(() => {
    if (takesUpRelease) location.reload();
  }, [takesUpRelease]);

  return (
    <div class="site">
      <header class="site-header">
        <a class="skip-link button primary" href="#content">
          Skip to content
        </a>
        <a class="wordmark" href="/">
          <Logo />
          <bdi class={name.length > SHORT_NAME ? "long" : undefined}>{name}</bdi>
        </a>
        <nav class="tabs" aria-label="Site">
          {TABS.map(({ href, label, icon }) => (
            <a key={href} href={href} aria-current={current(href)}>
              <Icon name={icon} />
              {label}
            </a>
          ))}
        </nav>
        <div class="site-tools">
          {username && (
            <a class="button quiet wide-only" href="/account">
              <Icon name="user" />
              <bdi>{username}</bdi>
            </a>
          )}
          {username === null && path !== "/login" && (
            <LinkButton kind="quiet" href={authLink("login", next)}>
              Log in
            </LinkButton>
          )}
          {username === null && maySignUp() && path !== "/signup" && (
            <a class="button plain wide-only" href={authLink("signup", next)}>
              Sign up
            </a>
          )}
          <a class="button quiet round" href="/learn" aria-label="How to play" title="How to play">
            <Icon name="book" />
          </a>
          <a class="button quiet round" href="/settings" aria-label="Settings" title="Settings">
            <Icon name="settings" />
          </a>
        </div>
      </header>
      <main id="content" class="page" tabindex={-1}>
        <Announcement />
        <RenamedNotice />
        {races && <races.LeagueRaces />}
        {children}
      </main>
      <Footer />
      <ConnectionNotice />
    </div>
  );
}
