import { t } from "@lingui/core/macro";
import { api, type Schemas, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { fullName } from "../../rules/variants";
import { seesResults } from "../../session/me";
import { Button, LinkButton } from "../../ui/Button";
import { formatDuration } from "../../ui/format";
import { ResultsOnly } from "../../ui/Members";
import { useTitle } from "../../ui/Page";
import { Await, Empty } from "../../ui/States";
import { dealName, FairMark } from "../common/deals";
import { NO_TIME_NAMES } from "../common/lists";
import { profileLink } from "../common/players";
import { KNOWN_DEAL, shareDeal, useDealer } from "./start";

type SharedDeal = Schemas["SharedDeal"];

function Times({ caption, times }: { caption: string; times: SharedDeal["times"] }) {
  const [best] = times;
  if (!best) {
    return (
      <Empty icon="clock" title={t`No best time yet`}>
        <p class="soft">{t`A time is set by winning the deal at the first try, without hints.`}</p>
      </Empty>
    );
  }
  return (
    <table class="deal-times figures">
      <caption class="eyebrow">{caption}</caption>
      <thead>
        <tr>
          <th scope="col">{t`Player`}</th>
          <th scope="col">{t`Time`}</th>
          <th scope="col">
            {best.no_time
              ? t({ message: "Reason", comment: "A column head: why a win set no time." })
              : t({
                  message: "Behind",
                  comment: "A column head: how much slower than the best time.",
                })}
          </th>
          <th scope="col">{t`Moves`}</th>
        </tr>
      </thead>
      <tbody>
        {times.map(({ username, elapsed_ms, moves, mine, no_time }, at) => (
          <tr key={at} class={mine ? "mine" : undefined}>
            <th scope="row">
              {username ? <a href={profileLink(username)}>{username}</a> : t`A guest`}{" "}
              {mine && <span class="badge gold">{t`You`}</span>}
            </th>
            <td>{formatDuration(elapsed_ms)}</td>
            <td class="soft">
              {no_time
                ? NO_TIME_NAMES[no_time]
                : at > 0 && `+${formatDuration(elapsed_ms - best.elapsed_ms)}`}
            </td>
            <td>{moves}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Deal({ shared }: { shared: SharedDeal }) {
  const { variant, code, times, times_after_help, no_time, unfinished } = shared;
  const { deal, busy } = useDealer();
  const mine = times.find((time) => time.mine);
  const hasWon = [...times, ...times_after_help].some((time) => time.mine);
  return (
    <>
      <section class="panel stack">
        <div>
          <p class="eyebrow">{dealName(shared)}</p>
          <h2>{fullName(variant)}</h2>
        </div>
        <FairMark fair={shared.fair} />
        <p class="soft">
          {t`Everyone with this link gets the same cards. The clock starts when they are dealt.`}{" "}
          {no_time && KNOWN_DEAL[no_time]}
        </p>
        <div class="actions">
          {unfinished && (
            <LinkButton kind="primary" icon="play" large href={`/game/${unfinished}`}>
              {t`Continue`}
            </LinkButton>
          )}
          <Button
            kind={unfinished ? "plain" : "primary"}
            icon={unfinished ? "restart" : "play"}
            large
            busy={busy}
            onClick={() => deal({ variant, deal: code })}
          >
            {unfinished ? t`Start again` : hasWon ? t`Play it again` : t`Play this deal`}
          </Button>
          <Button
            icon="share"
            large
            onClick={() =>
              shareDeal(
                variant,
                code,
                mine && { ...mine, status: "won", furthest: 100, assisted: false },
              )
            }
          >
            {t({ message: "Share", comment: "A button." })}
          </Button>
          <LinkButton kind="quiet" href={`/learn/${variant}`}>
            {t`How to play`}
          </LinkButton>
        </div>
      </section>
      {mine && !seesResults() && (
        <section class="panel">
          <Times caption={t`Your time`} times={times} />
        </section>
      )}
      {(no_time !== "late" || times.length > 0) && (
        <ResultsOnly title={t`Log in to see the best times`}>
          <section class="panel">
            <Times caption={t`First tries without hints`} times={times} />
          </section>
        </ResultsOnly>
      )}
      {times_after_help.length > 0 && (
        <section class="panel">
          <Times caption={t`Wins that set no time`} times={times_after_help} />
        </section>
      )}
    </>
  );
}

export default function DealPage({ code }: { code: string }) {
  const query = useQuery(
    () => unwrap(api.GET("/api/v1/deals/{code}", { params: { path: { code } } })),
    [code],
  );
  useTitle(t`A shared deal`);
  return (
    <div class="deal-page stack">
      <h1>{t`A shared deal`}</h1>
      <Await query={query} missing={t`No deal has this link`}>
        {(shared) => <Deal shared={shared} />}
      </Await>
    </div>
  );
}
