import { useLayoutEffect, useRef } from "preact/hooks";
import { authLink } from "../../session/links";
import { me } from "../../session/me";
import { announce } from "../../table/Announcer";
import { Button, LinkButton } from "../../ui/Button";
import { formatDuration, plural } from "../../ui/format";
import { Notice } from "../../ui/States";
import { Figures } from "../common/Figures";
import DailyResult from "../daily/DailyResult";
import { TROUBLES } from "./Coach";
import type { Controls } from "./controls";
import { shareDeal, shuffleOf, useDealer } from "./dealing";
import "./Panels.css";

interface Props {
  controls: Controls;
}

export function PausePanel({ controls }: Props) {
  useLayoutEffect(() => announce("Paused. The cards are hidden."), []);
  return (
    <section class="pause-panel panel night stack" aria-label="Paused">
      <h2>Paused</h2>
      <p class="soft">The clock has stopped, and the cards are hidden until it runs again.</p>
      <Button kind="primary" icon="play" large onClick={controls.togglePause}>
        Back to the game
      </Button>
    </section>
  );
}

function Onwards({ controls }: Props) {
  const game = controls.session.game.value;
  const { id, variant, deal: code, status, daily } = game;
  const { deal, busy } = useDealer();
  const isWon = status === "won";
  return (
    <>
      {daily && isWon && <DailyResult game={game} />}
      <div class="end-actions">
        <Button
          kind={daily ? "plain" : "primary"}
          icon="shuffle"
          busy={busy}
          onClick={() => deal(shuffleOf(variant))}
        >
          New deal
        </Button>
        <LinkButton icon="review" href={`/game/${id}/review`}>
          Review
        </LinkButton>
        {code && (
          <Button icon="restart" busy={busy} onClick={() => deal({ variant, deal: code })}>
            Play again
          </Button>
        )}
        {code && !daily && (
          <Button
            icon="share"
            onClick={() => shareDeal(variant, code, isWon && !game.assisted ? game : undefined)}
          >
            Share deal
          </Button>
        )}
      </div>
      {code && !daily && (
        <p class="end-links small">
          <a href={`/deal/${code}`}>Compare times</a>
          {me.value?.username === null && isWon && (
            <a href={authLink("signup")}>Sign up to keep wins</a>
          )}
        </p>
      )}
    </>
  );
}

/** The end of a game, won or resigned. It offers nothing more until the server has the result. */
export function EndPanel({ controls }: Props) {
  const { session } = controls;
  const { status, moves, undos } = session.play.value;
  const trouble = session.trouble.value;
  const title = status === "won" ? "You won" : "You resigned";
  const time = formatDuration(session.clock.elapsedMs);
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    heading.current?.focus({ preventScroll: true });
    announce(`${title} after ${plural(moves, "move")}.`);
  }, []);
  return (
    <section class="end-panel panel night stack" aria-label={title}>
      <h2 ref={heading} tabIndex={-1}>
        {title}
        {controls.isAssisted.value && <span class="badge">Assisted</span>}
      </h2>
      <Figures
        items={[
          ["Time", time],
          ["Moves", moves],
          ["Undos", undos],
        ]}
      />
      {session.isSaved.value ? (
        <Onwards controls={controls} />
      ) : trouble ? (
        <Notice tone="bad">
          <strong>Not saved yet.</strong> {TROUBLES[trouble]}{" "}
          {trouble === "login" && <a href={authLink("login")}>Log in</a>}
        </Notice>
      ) : (
        <p class="soft">Saving…</p>
      )}
    </section>
  );
}
