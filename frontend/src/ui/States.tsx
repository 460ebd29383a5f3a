import type { ComponentChildren } from "preact";
import { Button } from "./Button";
import { Icon, type IconName } from "./Icon";
import "./States.css";

export function Loading({ label = "Loading" }: { label?: string }) {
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
  return error instanceof Error ? error.message : "Something went wrong.";
}

interface ErrorProps {
  error: unknown;
  title?: string;
  onRetry?: () => void;
  children?: ComponentChildren;
}

export function ErrorState({ error, title = "That didn't load", onRetry, children }: ErrorProps) {
  return (
    <div role="alert">
      <Empty icon="warning" title={title}>
        <p class="soft">{messageOf(error)}</p>
        {onRetry && (
          <Button icon="restart" onClick={onRetry}>
            Try again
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
