/** The panels of a paused game and of a finished one. */

import { plural, t } from "@lingui/core/macro";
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
import { formatPercent } from "../../ui/format";
import { Figures } from "../../ui/Page";
import { Notice } from "../../ui/States";
import { useProgress } from "../common/progress";
import { movesLabel, Time } from "./Bars";
import { breaksLeftText, type Controls } from "./controls";
import { fixButton, SAVE_PROBLEMS } from "./Messages";
import { useIsNew } from "./Screen";
import { easierThan, KNOWN_DEAL, shareDeal, shuffleOf, useDealer } from "./start";

function pauseText({ session, hasBreaks }: Controls): string {
  const { paused, breaksLeft } = session.play.value;
  if (!hasBreaks.value)
    return t`The clock has stopped, and the cards are hidden until it runs again.`;
  if (!paused) return t`The cards will show when the site answers.`;
  if (!session.isSaved.value) return t`The clock runs until this break is saved.`;
  const left = breaksLeft ? breaksLeftText(breaksLeft) : t`It was your last break.`;
  return `${t`The clock has stopped. This break added 20 seconds.`} ${left}`;
}

export function PausePanel({ controls }: { controls: Controls }) {
  const title = controls.hasBreaks.value ? t`On a break` : t`Paused`;
  const text = pauseText(controls);
  const problem = controls.session.problem.value;
  useLayoutEffect(() => announce(`${title}. ${t`The cards are hidden.`}`), []);
  return (
    <section class="pause-panel panel night stack" aria-label={title}>
      <h2>{title}</h2>
      <p key={text} class="soft">
        {text}
      </p>
      <Button kind="primary" icon="play" large onClick={controls.togglePause}>
        {t`Back to the game`}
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
      else setTimeout(ask, waitMs, Math.min(waitMs * 3, LONGEST_WAIT_MS));
    };
    setTimeout(ask, FIRST_WAIT_MS, 3 * FIRST_WAIT_MS);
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
            {t`Same deal`}
          </Button>
        )}
        {easier && (
          <Button busy={busy} onClick={() => deal(easier)}>
            {t`Easier deal`}
          </Button>
        )}
        <Button
          kind={daily || (code && !isWon) ? "plain" : "primary"}
          icon="shuffle"
          busy={busy}
          onClick={() => deal(shuffleOf(variant))}
        >
          {t`New deal`}
        </Button>
        <LinkButton icon="review" href={`/game/${id}/review`}>
          {t({
            message: "Review",
            comment: "A button that opens what the coach says about a finished game.",
          })}
        </LinkButton>
        {code && isWon && (
          <Button icon="restart" busy={busy} onClick={() => deal({ variant, deal: code })}>
            {t`Play again`}
          </Button>
        )}
        {code && !daily && (
          <Button
            icon="share"
            onClick={() => shareDeal(variant, code, knownDeal ? undefined : game, progress)}
          >
            {t`Share deal`}
          </Button>
        )}
      </div>
      {knownDeal && <p class="soft small">{knownDeal}</p>}
      {isHeld && (
        <Notice tone="bad">
          {SAVE_PROBLEMS.login} <a href={authLink("login")}>{t`Log in`}</a>
        </Notice>
      )}
      {game.offline && !isHeld && (
        <p class="soft small">
          {connection.value === "fine"
            ? t`You played offline, so this cannot be a best time.`
            : t`Kept on this device. It will be added to your history when you are online.`}
        </p>
      )}
      {code && !daily && (
        <p class="end-links small">
          <a href={`/deal/${code}`}>{t`Compare times`}</a>
          {isWon && (
            <a href={`/races?win=${id}`}>
              {t({
                message: "Race this win",
                comment: "A link: start a race against a replay of this win.",
              })}
            </a>
          )}
          {me.value?.username === null && maySignUp() && isWon && (
            <a href={authLink("signup")}>{t`Sign up to keep wins`}</a>
          )}
        </p>
      )}
    </>
  );
}

function Unsaved({ controls }: Props) {
  const problem = controls.session.problem.value;
  if (!problem) return <p class="soft">{t`Saving…`}</p>;
  return (
    <>
      <Notice key={problem} tone="bad">
        <strong>{t`Not saved yet.`}</strong> {SAVE_PROBLEMS[problem]}
        {controls.session.clock.isRunning &&
          ` ${t`The clock runs until the win reaches the site.`}`}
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
  const title = status === "won" ? t`You won` : t`You resigned`;
  const isNew = useIsNew();
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    heading.current?.focus({ preventScroll: true });
    announce(
      status === "won"
        ? plural(moves, { one: "You won after # move.", other: "You won after # moves." })
        : plural(moves, {
            one: "You resigned after # move.",
            other: "You resigned after # moves.",
          }),
    );
  }, []);
  return (
    <section class="end-panel panel night stack" aria-label={title} data-new={isNew || undefined}>
      <h2 ref={heading} tabIndex={-1}>
        {title}
        {controls.isAssisted.value && <span class="badge">{t`With help`}</span>}
      </h2>
      <Figures
        items={[
          [
            session.clock.isRunning ? t`Time so far` : t`Time`,
            <Time key="time" clock={session.clock} />,
          ],
          [movesLabel(moves), moves],
          [
            t({
              message: plural(undos, { one: "Undo", other: "Undos" }),
              comment: "A label under the number of times that moves were taken back.",
            }),
            undos,
          ],
          breaks > 0 && [plural(breaks, { one: "Break", other: "Breaks" }), breaks],
          status !== "won" && [t`How far`, formatPercent(session.furthest.value)],
          skill !== null && [
            t({ message: "Skill", comment: "A score for how well a game was played." }),
            skill,
          ],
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
