import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { connection } from "../../api/connection";
import { useModule } from "../../api/useModule";
import { maySignUp } from "../../session/invitation";
import { authLink } from "../../session/links";
import { me } from "../../session/me";
import { announce } from "../../table/Announcer";
import { Button, LinkButton } from "../../ui/Button";
import { plural } from "../../ui/format";
import { Notice } from "../../ui/States";
import { useIsNew } from "../../ui/useIsNew";
import { Figures } from "../common/Figures";
import { useProgress } from "../common/progress";
import { useSkill } from "../common/skill";
import { Time } from "./Bars";
import type { Controls } from "./controls";
import { shareDeal, shuffleOf, useDealer } from "./dealing";
import { TROUBLES, wayOut } from "./Unsaved";
import "./Panels.css";

interface Props {
  controls: Controls;
}

function Onwards({ controls, skill }: Props & { skill: number | null }) {
  const game = { ...controls.session.game.value, skill };
  const { id, variant, deal: code, status, daily } = game;
  const { deal, busy } = useDealer();
  const isWon = status === "won";
  const result = useModule(() => import("../daily/DailyResult"), Boolean(daily));
  const progress = useProgress(code && !daily ? id : undefined, status);
  return (
    <>
      {daily && result && <result.default game={game} />}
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
          <Button icon="share" onClick={() => shareDeal(variant, code, game, progress)}>
            Share deal
          </Button>
        )}
      </div>
      {game.offline && (
        <p class="soft small">
          {connection.value === "fine"
            ? "Played offline, so its time sets no record."
            : "Kept on this device. It joins your history, with its review, when you are back online."}
        </p>
      )}
      {code && !daily && (
        <p class="end-links small">
          <a href={`/deal/${code}`}>Compare times</a>
          {isWon && <a href={`/races?win=${id}`}>Race this win</a>}
          {me.value?.username === null && maySignUp() && isWon && (
            <a href={authLink("signup")}>Sign up to keep wins</a>
          )}
        </p>
      )}
    </>
  );
}

function Unsaved({ controls }: Props) {
  const trouble = controls.session.trouble.value;
  if (!trouble) return <p class="soft">Saving…</p>;
  return (
    <>
      <Notice key={trouble} tone="bad">
        <strong>Not saved yet.</strong> {TROUBLES[trouble]}
        {controls.session.clock.isRunning && " The clock runs until the win reaches the site."}
      </Notice>
      {wayOut(trouble, controls)}
    </>
  );
}

/** The end of a game, won or resigned. It offers nothing more until the server has the result. */
export function EndPanel({ controls, onwards }: Props & { onwards?: ComponentChildren }) {
  const { session } = controls;
  const { status, moves, undos } = session.play.value;
  const { id, breaks } = session.game.value;
  const skill = useSkill(session.isSaved.value && !controls.isAssisted.value && id);
  const title = status === "won" ? "You won" : "You resigned";
  const isNew = useIsNew();
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    heading.current?.focus({ preventScroll: true });
    announce(`${title} after ${plural(moves, "move")}.`);
  }, []);
  return (
    <section class="end-panel panel night stack" aria-label={title} data-new={isNew || undefined}>
      <h2 ref={heading} tabIndex={-1}>
        {title}
        {controls.isAssisted.value && <span class="badge">Assisted</span>}
      </h2>
      <Figures
        items={[
          [
            session.clock.isRunning ? "Time so far" : "Time",
            <Time key="time" clock={session.clock} />,
          ],
          ["Moves", moves],
          ["Undos", undos],
          breaks > 0 && ["Breaks", breaks],
          status !== "won" && ["How far", `${session.furthest.value}%`],
          skill !== null && ["Skill", skill],
        ]}
      />
      {session.isSaved.value ? (
        (onwards ?? <Onwards controls={controls} skill={skill} />)
      ) : (
        <Unsaved controls={controls} />
      )}
    </section>
  );
}
