import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { ApiError } from "../../api/client";
import { authLink } from "../../session/login";
import { IconButton, LinkButton } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { ErrorState, Loading } from "../../ui/States";

interface HeadingProps {
  title: string;
  /** Where its arrow leads instead of home, or what it closes. */
  back?: { label: string } & ({ href: string } | { onClick: () => void });
  children?: ComponentChildren;
}

/** A full-screen page's back link, its title, and a line beneath. */
export function Heading({ title, back, children }: HeadingProps) {
  const way = back ?? { href: "/", label: t({ message: "Home", comment: "The home page." }) };
  return (
    <div class="screen-heading night">
      {"href" in way ? (
        <a class="button quiet round" href={way.href} aria-label={way.label} title={way.label}>
          <Icon name={back ? "back" : "home"} />
        </a>
      ) : (
        <IconButton icon="back" {...way} />
      )}
      <div>
        <h1 key={title}>{title}</h1>
        {children}
      </div>
    </div>
  );
}

interface WaitingProps {
  title: string;
  doing: string;
  error?: unknown;
  onRetry?: () => void;
  children?: ComponentChildren;
}

/** The bare felt, while a table loads or after it has failed to. */
export function Waiting({ title, doing, error, onRetry, children }: WaitingProps) {
  const status = error instanceof ApiError ? error.status : 0;
  const isMissing = status === 401 || status === 404;
  const canRetry = status === 0 || status === 429 || status >= 500;
  return (
    <main class="screen waiting felt">
      <Heading title={title} />
      <div class={error ? "panel night" : "night"}>
        {error ? (
          <ErrorState
            error={
              isMissing
                ? new Error(
                    t`There is no such game, or it belongs to an account that is not logged in here.`,
                  )
                : error
            }
            title={isMissing ? t`Game not found` : undefined}
            onRetry={canRetry ? onRetry : undefined}
          >
            {isMissing && <LinkButton href={authLink("login")}>{t`Log in`}</LinkButton>}
            {children}
          </ErrorState>
        ) : (
          <Loading label={doing} />
        )}
      </div>
    </main>
  );
}

/**
 * Makes Back call `close`, while there is one, by a second history entry for the same address.
 * The entry is left there afterwards, since removing it would race with whatever opens next.
 * Back with nothing to close passes over it.
 */
export function useBackButton(close: (() => void) | null): void {
  const latest = useRef(close);
  latest.current = close;
  useLayoutEffect(() => {
    if (close && !history.state?.overGame) history.pushState({ overGame: true }, "");
  }, [Boolean(close)]);

  useLayoutEffect(() => {
    const { pathname } = location;
    const onPopState = () => {
      if (location.pathname !== pathname || history.state?.overGame) return;
      if (latest.current) latest.current();
      else history.back();
    };
    addEventListener("popstate", onPopState);
    return () => removeEventListener("popstate", onPopState);
  }, []);
}

const UNSEEN_MS = 600;

/** True at first. A tap this soon was meant for the cards, and not for a button that replaced them. */
export function useIsNew(): boolean {
  const [isNew, setIsNew] = useState(true);
  useEffect(() => {
    const timer = setTimeout(() => setIsNew(false), UNSEEN_MS);
    return () => clearTimeout(timer);
  }, []);
  return isNew;
}
