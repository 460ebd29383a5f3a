/** The panels of a paused game and of a finished one. */

import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { api, unwrap } from "../../api/client";
import { connection } from "../../api/connection";
import { useModule, useQuery } from "../../api/useQuery";
import { awaitsLogin, readRecord } from "../../offline/storage";
import { authLink, maySignUp } from "../../session/login";
import { me } from "../../session/me";
import { announce } from "../../table/speech";
import { Button, LinkButton } from "../../ui/Button";
import { plural } from "../../ui/format";
import { Figures } from "../../ui/Page";
import { Notice } from "../../ui/States";
import { useProgress } from "../common/progress";
import { Time } from "./Bars";
import type { Controls } from "./controls";
import { fixButton, SAVE_PROBLEMS } from "./Messages";
import { useIsNew } from "./Screen";
import { easierThan, KNOWN_DEAL, shareDeal, shuffleOf, useDealer } from "./start";

function pauseText({ session, hasBreaks }: Controls): string {
  const { paused, breaksLeft } = session.play.value;
  if (!hasBreaks.value)
    return "The clock has stopped, and the cards are hidden until it runs again.";
  if (!paused) return "The cards will show when the site answers.";
  if (!session.isSaved.value) return "The clock runs until this break is saved.";
  const left = breaksLeft
    ? `You have ${plural(breaksLeft, "break")} left.`
    : "It was your last break.";
  return `The clock has stopped. This break added 20 seconds. ${left}`;
}

export function PausePanel({ controls }: { controls: Controls }) {
  const title = controls.hasBreaks.value ? "On a break" : "Paused";
  const text = pauseText(controls);
  const problem = controls.session.problem.value;
  useLayoutEffect(() => announce(`${title}. The cards are hidden.`), []);
  return (
    <section class="pause-panel panel night stack" aria-label={title}>
      <h2>{title}</h2>
      <p key={text} class="soft">
        {text}
      </p>
      <Button kind="primary" icon="play" large onClick={controls.togglePause}>
        Back to the game
      </Button>
      {problem && fixButton(problem, controls)}
    </section>
  );
}

const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 30_000;

/** The skill of one of the player's finished games, once a worker has found that it has one. */
function useSkill(id: string | false): number | null {
  const [skill, setSkill] = useState<number | null>(null);
  useEffect(() => {
    if (!id) return;
    let isWanted = true;
    const ask = async (waitMs: number) => {
      const params = { path: { id } };
      const reply =
        isWanted && (await api.GET("/api/v1/games/{id}/scores", { params }).catch(() => null));
      const found = reply ? reply.data : undefined;
      if (!isWanted || found?.state === "secret") return;
      if (found?.scores) setSkill(found.scores.skill);
      else setTimeout(ask, waitMs, Math.min(waitMs * 2, LONGEST_WAIT_MS));
    };
    ask(FIRST_WAIT_MS);
    return () => {
      isWanted = false;
    };
  }, [id]);
  return skill;
}

interface Props {
  controls: Controls;
}

/** Only the list of games says why a win set no time. One just won is the last played. */
async function fetchKnownDeal(id: string): Promise<string | undefined> {
  const query = { status: "won", order: "played", page_size: 5 } as const;
  const { results } = await unwrap(api.GET("/api/v1/games", { params: { query } }));
  return KNOWN_DEAL[results.find((game) => game.id === id)?.no_time ?? ""];
}

function NextSteps({ controls, skill }: Props & { skill: number | null }) {
  const game = { ...controls.session.game.value, skill };
  const { id, variant, deal: code, status, daily } = game;
  const { deal, busy } = useDealer();
  const isWon = status === "won";
  // biome-ignore lint/style/noRestrictedImports: loaded on demand, for this kind of game only
  const result = useModule(() => import("../daily/DailyResult"), Boolean(daily));
  const progress = useProgress(code && !daily ? id : undefined, status);
  const load = async () => (isWon && code && !daily ? fetchKnownDeal(id) : undefined);
  const knownDeal = useQuery(load, [id], { once: true }).data;
  const record = me.value && readRecord(id);
  const easier = isWon ? undefined : easierThan(game);
  const isHeld = record && awaitsLogin(record);
  return (
    <>
      {daily && result && <result.default game={game} />}
      <div class="end-actions">
        {code && !isWon && (
          <Button
            kind={daily ? "plain" : "primary"}
            icon="restart"
            busy={busy}
            onClick={() => deal({ variant, deal: code })}
          >
            Same deal
          </Button>
        )}
        {easier && (
          <Button busy={busy} onClick={() => deal(easier)}>
            Easier deal
          </Button>
        )}
        <Button
          kind={daily || (code && !isWon) ? "plain" : "primary"}
          icon="shuffle"
          busy={busy}
          onClick={() => deal(shuffleOf(variant))}
        >
          New deal
        </Button>
        <LinkButton icon="review" href={`/game/${id}/review`}>
          Review
        </LinkButton>
        {code && isWon && (
          <Button icon="restart" busy={busy} onClick={() => deal({ variant, deal: code })}>
            Play again
          </Button>
        )}
        {code && !daily && (
          <Button
            icon="share"
            onClick={() => shareDeal(variant, code, knownDeal ? undefined : game, progress)}
          >
            Share deal
          </Button>
        )}
      </div>
      {knownDeal && <p class="soft small">{knownDeal}</p>}
      {isHeld && (
        <Notice tone="bad">
          {SAVE_PROBLEMS.login} <a href={authLink("login")}>Log in</a>
        </Notice>
      )}
      {game.offline && !isHeld && (
        <p class="soft small">
          {connection.value === "fine"
            ? "You played offline, so this cannot be a best time."
            : "Kept on this device. It will be added to your history when you are online."}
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
  const problem = controls.session.problem.value;
  if (!problem) return <p class="soft">Saving…</p>;
  return (
    <>
      <Notice key={problem} tone="bad">
        <strong>Not saved yet.</strong> {SAVE_PROBLEMS[problem]}
        {controls.session.clock.isRunning && " The clock runs until the win reaches the site."}
      </Notice>
      {fixButton(problem, controls)}
    </>
  );
}

/** The end of a game, won or resigned. It offers nothing more until the server has the result. */
export function EndPanel({ controls, nextSteps }: Props & { nextSteps?: ComponentChildren }) {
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
        {controls.isAssisted.value && <span class="badge">With help</span>}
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
        (nextSteps ?? <NextSteps controls={controls} skill={skill} />)
      ) : (
        <Unsaved controls={controls} />
      )}
    </section>
  );
}
