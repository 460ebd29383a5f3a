/** What a page shows while it is loading, empty or broken. */

import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { ApiError } from "../api/client";
import type { Query } from "../api/useQuery";
import { authLink } from "../session/login";
import { hadLogin } from "../session/me";
import { Button, LinkButton } from "./Button";
import { Icon, type IconName } from "./Icon";

export function Loading({ label = t`Loading` }: { label?: string }) {
  return (
    <div class="state loading" role="status">
      <span class="loading-cards">
        <i />
        <i />
        <i />
      </span>
      <p class="soft">{label}…</p>
    </div>
  );
}

interface EmptyProps {
  icon: IconName;
  title: string;
  children?: ComponentChildren;
}

export function Empty({ icon, title, children }: EmptyProps) {
  return (
    <div class="state">
      <span class="state-icon">
        <Icon name={icon} />
      </span>
      <h2>{title}</h2>
      {children}
    </div>
  );
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : t`Something went wrong.`;
}

interface ErrorProps {
  error: unknown;
  title?: string;
  onRetry?: () => void;
  children?: ComponentChildren;
}

export function ErrorState({ error, title = t`That didn't load`, onRetry, children }: ErrorProps) {
  return (
    <div role="alert">
      <Empty icon="warning" title={title}>
        <p class="soft">{messageOf(error)}</p>
        {onRetry && (
          <Button icon="restart" onClick={onRetry}>
            {t`Try again`}
          </Button>
        )}
        {children}
      </Empty>
    </div>
  );
}

interface NoticeProps {
  tone?: "info" | "good" | "bad";
  children: ComponentChildren;
}

export function Notice({ tone = "info", children }: NoticeProps) {
  return (
    <div class={`notice ${tone}`} role={tone === "bad" ? "alert" : undefined}>
      <Icon name={tone === "bad" ? "warning" : tone === "good" ? "check" : "info"} />
      <div>{children}</div>
    </div>
  );
}

interface AwaitProps<Data> {
  query: Query<Data>;
  /** The heading when the server says there is no such thing. */
  missing?: string;
  children: (data: NonNullable<Data>) => ComponentChildren;
}

/** A query's data, or else its loading or error state. */
export function Await<Data>({ query, missing = t`Not found`, children }: AwaitProps<Data>) {
  const { data, error, reload } = query;
  if (data !== undefined && data !== null) return <>{children(data)}</>;
  if (!error) return <Loading />;
  const status = error instanceof ApiError ? error.status : 0;
  if (status === 401) {
    return (
      <ErrorState
        error={error}
        title={hadLogin.value ? t`You are logged out` : t`This needs a login`}
      >
        <LinkButton kind="primary" href={authLink("login")}>
          {t`Log in`}
        </LinkButton>
      </ErrorState>
    );
  }
  if ([400, 403, 404].includes(status)) {
    return (
      <ErrorState error={error} title={missing}>
        <LinkButton href="/">{t`Go to today's board`}</LinkButton>
      </ErrorState>
    );
  }
  return <ErrorState error={error} onRetry={reload} />;
}
