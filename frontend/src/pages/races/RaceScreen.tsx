import { plural, t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useLocation } from "preact-iso";
import { ApiError } from "../../api/client";
import { CONNECTION_WORDS, connection } from "../../api/connection";
import { authLink } from "../../session/login";
import { noteSeat } from "../../session/seat";
import { Announcer } from "../../table/speech";
import { Button, LinkButton } from "../../ui/Button";
import { Empty, messageOf } from "../../ui/States";
import { attempt } from "../../ui/Toasts";
import { Avatar } from "../common/players";
import { Heading, useIsNew } from "../play/Screen";
import { inOrder, outcome, postRaceAction, type Race, type Racer } from "./races";

interface Props {
  title: string;
  note?: string;
  /** Buttons that stay at the bottom while the rest scrolls. */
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
    ? t`This needs a login`
    : code === "not_in_league"
      ? t`A league's race`
      : title;
  return (
    <RaceScreen title={t`Race`}>
      <div class="panel race-alone" role="alert">
        <Empty icon="flag" title={heading}>
          {Boolean(error) && <p class="soft">{messageOf(error)}</p>}
          <div class="row">
            {needsLogin && (
              <LinkButton kind="primary" href={authLink("login")}>
                {t`Log in`}
              </LinkButton>
            )}
            {children}
            <LinkButton href="/races">{t`Start a race`}</LinkButton>
          </div>
        </Empty>
      </div>
    </RaceScreen>
  );
}

interface RacersProps {
  race: Race;
  /** What stands at the end of a racer's row. */
  after?: (racer: Racer) => ComponentChildren;
}

function noteOn({ mine, kind, moves, too_fast }: Racer): string {
  const notes = [
    mine && t`You`,
    kind === "person" && plural(moves, { one: "# move", other: "# moves" }),
    too_fast && t`Impossibly fast`,
  ];
  return notes.filter(Boolean).join(" · ");
}

/** Everyone in a race, as they stand. */
export function Racers({ race, after }: RacersProps) {
  return (
    <ol class="racers figures">
      {inOrder(race.players).map((racer) => (
        <li key={racer.id} data-mine={racer.mine || undefined}>
          {racer.place ? (
            <span class="racer-place" data-place={racer.status !== "forfeited" && racer.place}>
              {racer.place}
            </span>
          ) : (
            <Avatar name={racer.name} />
          )}
          <span class="racer-text">
            <bdi>{racer.name}</bdi> <span class="soft small">{noteOn(racer)}</span>
            {racer.status === "racing" && (
              <span class="racer-bar" style={{ "--far": racer.how_far / 100 }} />
            )}
          </span>
          <strong>{outcome(racer)}</strong>
          {after?.(racer)}
        </li>
      ))}
    </ol>
  );
}

/** Home replaces the race in the history, or Back would join it again. */
export function LeaveButton({ code }: { code: string }) {
  const { route } = useLocation();
  const leave = () =>
    attempt(async () => {
      await postRaceAction(code, "leave");
      noteSeat(code, false);
      route("/", true);
    });
  return <Button onClick={leave}>{t`Leave`}</Button>;
}
