import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { ApiError } from "../../api/client";
import { CONNECTION_WORDS, connection } from "../../api/connection";
import { authLink } from "../../session/links";
import { Announcer } from "../../table/speech";
import { LinkButton } from "../../ui/Button";
import { Empty, messageOf } from "../../ui/States";
import { useIsNew } from "../../ui/useIsNew";
import { Heading } from "../play/Screen";
import "./RaceScreen.css";

interface Props {
  title: string;
  note?: string;
  /** What stays under the thumb while the rest scrolls. */
  footer?: ComponentChildren;
  /** It can replace a table while its player is tapping, so at first it takes no taps. */
  sudden?: boolean;
  children: ComponentChildren;
}

/** A race's pages off the table. Each takes the focus, as it replaces the last without a link. */
export function RaceScreen({ title, note, footer, sudden, children }: Props) {
  const body = useRef<HTMLElement>(null);
  useLayoutEffect(() => body.current?.focus({ preventScroll: true }), []);
  const isNew = useIsNew();
  const state = connection.value;
  return (
    <main class="screen race-screen felt" data-new={(sudden && isNew) || undefined}>
      <Heading title={title}>
        <p>{state === "fine" ? note : CONNECTION_WORDS[state]}</p>
      </Heading>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section ref={body} class="race-body night" aria-label={title} tabIndex={0}>
        {children}
      </section>
      {footer && <div class="race-footer night">{footer}</div>}
      <Announcer />
    </main>
  );
}

interface RefusedProps {
  title: string;
  error?: unknown;
  children?: ComponentChildren;
}

export function Refused({ title, error, children }: RefusedProps) {
  const code = error instanceof ApiError ? error.code : "";
  const needsLogin = code === "not_authenticated";
  const heading = needsLogin
    ? "This needs a login"
    : code === "not_in_league"
      ? "A league's race"
      : title;
  return (
    <RaceScreen title="Race">
      <div class="panel race-alone" role="alert">
        <Empty icon="flag" title={heading}>
          {Boolean(error) && <p class="soft">{messageOf(error)}</p>}
          <div class="row">
            {needsLogin && (
              <LinkButton kind="primary" href={authLink("login")}>
                Log in
              </LinkButton>
            )}
            {children}
            <LinkButton href="/races">Start your own</LinkButton>
          </div>
        </Empty>
      </div>
    </RaceScreen>
  );
}
