import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { LocationProvider, lazy, Route, Router, useRoute } from "preact-iso";
import { CardSprites } from "../cards/CardSprites";
import { ErrorState } from "../ui/States";
import { Toasts } from "../ui/Toasts";
import { type PageRoute, ROUTES } from "./routes";
import { Shell } from "./Shell";

function Broken({ error }: { error: unknown }) {
  return (
    <Shell>
      <h1 class="visually-hidden">Error</h1>
      <ErrorState title="This page didn't open" error={error} onRetry={() => location.reload()} />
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
    const Page = await load();
    // The key gives each address a fresh page, even within one route.
    return () => <Framed key={useRoute().path} Page={Page} bare={bare} />;
  } catch {
    return () => <Broken error={new Error("You may be offline, or the site was just updated.")} />;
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

export function App() {
  return (
    <LocationProvider>
      <CardSprites />
      <Router
        onRouteChange={focusContent}
        onLoadStart={() => setOpening(true)}
        onLoadEnd={() => setOpening(false)}
      >
        {routes}
      </Router>
      <Progress />
      <Toasts />
    </LocationProvider>
  );
}
