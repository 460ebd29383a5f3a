import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { useLocation } from "preact-iso";
import { deviceZone } from "../api/client";
import { CONNECTION_WORDS, connection } from "../api/connection";
import { recent } from "../api/recent";
import { useModule, useQuery } from "../api/useQuery";
import { isOutdated, keepOfflineAfter } from "../offline/setup";
import { authLink, maySignUp, safeNext } from "../session/login";
import { changeMe, me } from "../session/me";
import { hasPlayed } from "../session/preferences";
import { refreshSite, site } from "../session/site";
import { recall, remember } from "../session/storage";
import { Button, IconButton, LinkButton } from "../ui/Button";
import { Icon, type IconName, Logo } from "../ui/Icon";
import { LanguageButton } from "../ui/Language";
import { Notice } from "../ui/States";
import { attempt } from "../ui/Toasts";

const dismissed = signal(recall("announcement"));

function dismissAnnouncement(): void {
  dismissed.value = site.value.announcement;
  remember("announcement", dismissed.value);
  document.getElementById("content")?.focus({ preventScroll: true });
}

/** What staff have to say. Dismissing it hides only these words, and only on this device. */
function Announcement() {
  const text = site.value.announcement;
  if (!text || text === dismissed.value) return null;
  return (
    <section class="announcement spread" aria-label={t`Announcement`}>
      <p dir="auto">{text}</p>
      <IconButton icon="close" label={t`Dismiss the announcement`} onClick={dismissAnnouncement} />
    </section>
  );
}

async function dismissRenamed(): Promise<void> {
  await changeMe({ seen_rename: true });
  document.getElementById("content")?.focus({ preventScroll: true });
}

/** Tells a player that staff changed their name, on every device until they dismiss it on one. */
function RenamedNotice() {
  if (!me.value?.renamed_from) return null;
  const { renamed_from: oldName, username: newName } = me.value;
  return (
    <Notice>
      <div class="renamed">
        <span>
          <Trans>
            Staff changed your name from <bdi>{oldName}</bdi> to{" "}
            <strong>
              <bdi>{newName}</bdi>
            </strong>
            . Log in with the new name. Your password and games are the same.
          </Trans>
        </span>
        <Button onClick={() => attempt(dismissRenamed)}>{t`OK`}</Button>
      </div>
    </Notice>
  );
}

const recentSite = recent(refreshSite, 590_000);

function Footer() {
  useQuery(recentSite, [], { everyMs: 600_000 });
  return (
    <footer class="site-footer small">
      {site.value.links.map(({ label, url }) => (
        <a key={label + url} href={url}>
          {label}
        </a>
      ))}
      <LanguageButton kind="quiet" />
    </footer>
  );
}

const TABS: { href: string; label: string; icon: IconName }[] = [
  {
    href: "/",
    label: t({
      message: "Play",
      context: "tab",
      comment: "Five tabs share 320 px, so each needs a short word.",
    }),
    icon: "cards",
  },
  { href: "/calendar", label: t`Calendar`, icon: "calendar" },
  { href: "/leaderboard", label: t({ message: "Leaderboard", context: "tab" }), icon: "trophy" },
  { href: "/leagues", label: t`Leagues`, icon: "users" },
  { href: "/profile", label: t`Profile`, icon: "user" },
];

/** How many letters fit a phone's header at full size. */
const SHORT_NAME = 6;
/** Storing the app waits, so that it does not slow a game that the visitor starts at once. */
const KEEP_OFFLINE_AFTER_MS = 3000;

function ConnectionNotice() {
  const state = connection.value;
  return (
    <div role="status">
      {state !== "fine" && (
        <p class="connection-notice night small">
          <Icon name={state === "slow" ? "clock" : "offline"} />
          {CONNECTION_WORDS[state]} {state !== "slow" && t`This page may be out of date.`}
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
  const isElsewhere = Boolean(me.value?.time_zone) && me.value?.time_zone !== deviceZone();
  const races = useModule(() => import("../pages/races/Notices"), Boolean(username));
  const zones = useModule(() => import("../pages/settings/TimeZone"), isElsewhere);
  const next = safeNext(query.next ?? url);
  const place = /^\/standings$|\/leaderboard$/.test(path) ? "/leaderboard" : path;
  const current = (href: string) =>
    place === href || place.startsWith(`${href}/`) ? "page" : undefined;
  const isNewcomer = !username && !hasPlayed();
  const tabs = TABS.filter(({ href }) => href !== "/leagues" || !isNewcomer || current(href));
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
          {t`Skip to content`}
        </a>
        <a class="wordmark" href="/">
          <Logo />
          <bdi class={name.length > SHORT_NAME ? "long" : undefined}>{name}</bdi>
        </a>
        <nav class="tabs" aria-label={t`Site`}>
          {tabs.map(({ href, label, icon }) => (
            <a key={href} href={href} aria-current={current(href)}>
              <Icon name={icon} />
              <span>{label}</span>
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
              {t`Log in`}
            </LinkButton>
          )}
          {username === null && maySignUp() && path !== "/signup" && (
            <a class="button plain wide-only" href={authLink("signup", next)}>
              {t`Sign up`}
            </a>
          )}
          {username === null && <LanguageButton kind="round" />}
          <a
            class="button quiet round"
            href="/learn"
            aria-label={t`How to play`}
            title={t`How to play`}
          >
            <Icon name="book" />
          </a>
          <a
            class="button quiet round"
            href="/settings"
            aria-label={t`Settings`}
            title={t`Settings`}
          >
            <Icon name="settings" />
          </a>
        </div>
      </header>
      <main id="content" class="page" tabindex={-1}>
        <Announcement />
        <RenamedNotice />
        {zones && <zones.TimeZoneOffer />}
        {races && <races.LeagueRaces />}
        {children}
      </main>
      <Footer />
      <ConnectionNotice />
    </div>
  );
}
