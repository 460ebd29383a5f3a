import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ApiError } from "../../api/client";
import { authLink } from "../../session/login";
import { LinkButton } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { ErrorState, Loading } from "../../ui/States";

interface HeadingProps {
  title: string;
  /** Where its arrow leads instead of home. */
  back?: { href: string; label: string };
  children?: ComponentChildren;
}

/** A full-screen page's back link, its title, and a line beneath. */
export function Heading({ title, back, children }: HeadingProps) {
  const { href, label } = back ?? { href: "/", label: "Home" };
  return (
    <div class="screen-heading night">
      <a class="button quiet round" href={href} aria-label={label} title={label}>
        <Icon name={back ? "back" : "home"} />
      </a>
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
                    "There is no such game, or it belongs to an account that is not logged in here.",
                  )
                : error
            }
            title={isMissing ? "Game not found" : undefined}
            onRetry={canRetry ? onRetry : undefined}
          >
            {isMissing && <LinkButton href={authLink("login")}>Log in</LinkButton>}
            {children}
          </ErrorState>
        ) : (
          <Loading label={doing} />
        )}
      </div>
    </main>
  );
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
