import { t } from "@lingui/core/macro";
import { signal } from "@preact/signals";
import type { ComponentChildren, ComponentType } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";
import { LocationProvider, lazy, Route, Router, useLocation, useRoute } from "preact-iso";
import { fetchMe } from "../api/client";
import { connection } from "../api/connection";
import { useModule } from "../api/useQuery";
import { CardSprites } from "../cards/CardSprites";
import { followLanguage, takeUpLanguage } from "../session/language";
import { me } from "../session/me";
import { seatedIn } from "../session/seat";
import { LinkButton } from "../ui/Button";
import { ErrorState } from "../ui/States";
import { attempt, Toasts } from "../ui/Toasts";
import { OWN_LINKS, type PageRoute, ROUTES } from "./routes";
import { reloadIfReachable } from "./startup";

/** The table does without the real one, which comes with the first page that needs it. */
let Shell = ({ children }: { children: ComponentChildren }) => (
  <main id="content" class="page">
    {children}
  </main>
);

async function loadShell(): Promise<void> {
  ({ Shell } = await import("./Shell"));
}

/** A page that was `cutOff` from the site opens by itself once the site can be reached. */
function Broken({ error, cutOff = false }: { error: unknown; cutOff?: boolean }) {
  const canOpen = cutOff && connection.value === "fine";
  useEffect(() => {
    if (canOpen) reloadIfReachable().catch(() => {});
  }, [canOpen]);
  return (
    <Shell>
      <h1 class="visually-hidden">{t`Error`}</h1>
      <ErrorState
        title={t`This page didn't open`}
        error={error}
        onRetry={() => attempt(reloadIfReachable)}
      >
        <LinkButton href="/">{t`Go to today's board`}</LinkButton>
      </ErrorState>
    </Shell>
  );
}

function Framed({ Page, bare }: { Page: ComponentType; bare?: boolean }) {
  const [error] = useErrorBoundary(reportError);
  const page = <Page {...useRoute().params} />;
  if (error) return <Broken error={error} />;
  return bare ? page : <Shell>{page}</Shell>;
}

async function open({ load, bare }: PageRoute): Promise<ComponentType> {
  try {
    const [Page] = await Promise.all([load(), bare || loadShell()]);
    // The key gives each address a fresh page, even within one route.
    return () => <Framed key={useRoute().path} Page={Page} bare={bare} />;
  } catch (error) {
    const cutOff = await fetchMe().then(
      () => false,
      () => true,
    );
    return () => <Broken error={error} cutOff={cutOff} />;
  }
}

const routes = ROUTES.map((route) => (
  <Route key={route.path} path={route.path} component={lazy(() => open(route))} />
));

/** After a link, keyboards and screen readers start at the new page's content. */
function focusContent(): void {
  document.getElementById("content")?.focus({ preventScroll: true });
}

const opening = signal(false);

function setOpening(value: boolean): void {
  opening.value = value;
}

/** Shows that a page's code is on its way, while the last page stays in view. */
function Progress() {
  return opening.value ? <div class="page-progress" /> : null;
}

/** Lies over every page but the race's own, card tables too. */
function CallToRace() {
  const code = seatedIn();
  const isThere = useLocation().path.toUpperCase() === `/RACE/${code}`;
  const module = useModule(() => import("../pages/races/Notices"), Boolean(code));
  return code && module && !isThere ? <module.OwnRace key={code} code={code} /> : null;
}

/** Another language takes a reload. That waits for a login or the next page, so that no form is lost. */
function FollowLanguage() {
  const { path } = useLocation();
  const player = me.value;
  useEffect(() => {
    followLanguage(player).catch(() => {});
  }, [player?.account, player?.language]);
  useEffect(() => {
    takeUpLanguage(player).catch(() => {});
  }, [player?.account, path]);
  return null;
}

export function App() {
  return (
    <LocationProvider scope={OWN_LINKS}>
      <CardSprites />
      <Router
        onRouteChange={focusContent}
        onLoadStart={() => setOpening(true)}
        onLoadEnd={() => setOpening(false)}
      >
        {routes}
      </Router>
      <Progress />
      <CallToRace />
      <FollowLanguage />
      <Toasts />
    </LocationProvider>
  );
}
