import { t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { isTemporary } from "../../api/client";
import { LinkButton } from "../../ui/Button";
import { ErrorState, Loading } from "../../ui/States";
import { Heading } from "../play/Screen";

export const TO_LEARN = {
  href: "/learn",
  label: t`Back to How to play`,
};

interface NoPuzzleProps {
  doing: string;
  error?: unknown;
  onRetry?: () => void;
  /** Stands in for the sign of loading. */
  children?: ComponentChildren;
}

/** The bare felt, while a puzzle loads or after it has failed to. */
export function NoPuzzle({ doing, error, onRetry, children }: NoPuzzleProps) {
  return (
    <main class="screen waiting felt">
      <Heading title={t`Puzzle`} back={TO_LEARN} />
      <div class={error || children ? "panel night" : "night"}>
        {error ? (
          <ErrorState
            title={t`The puzzle did not open`}
            error={error}
            onRetry={isTemporary(error) ? onRetry : undefined}
          >
            <LinkButton href={TO_LEARN.href}>{TO_LEARN.label}</LinkButton>
          </ErrorState>
        ) : (
          children || <Loading label={doing} />
        )}
      </div>
    </main>
  );
}
