/** The leaderboard of a week, a month or all time, which adds up points. */

import { ph, plural, t } from "@lingui/core/macro";
import { Plural, Trans } from "@lingui/react/macro";
import { useEffect } from "preact/hooks";
import { api, type Schemas, unwrap } from "../../api/client";
import type { paths } from "../../api/schema";
import { useQuery } from "../../api/useQuery";
import { briefName, isVariant } from "../../rules/variants";
import { usualAmong } from "../../session/preferences";
import { LinkButton } from "../../ui/Button";
import { formatDuration, formatNumber, rankLabel } from "../../ui/format";
import { Select } from "../../ui/forms";
import { Figures, Sky } from "../../ui/Page";
import { Await, Empty, Notice } from "../../ui/States";
import type { Today } from "../common/boards";
import { addDays, asHeading, monthName, shortDate } from "../common/dates";
import { LeagueFilter, Pager, pageNumber, Stepper, useSearch } from "../common/lists";
import { type Column, Podium, pointsLabel, Ranking } from "../common/Ranking";
import { changesTo, SCORINGS, useLiveProgress } from "../leagues/leagues";

const PLAYERS_A_PAGE = 15;
const REFRESH_MS = 30_000;

const POINTS_COLUMNS: Column<Schemas["Standing"]>[] = [
  { heading: t`Points`, value: (row) => formatNumber(row.points) },
  { heading: t`Wins`, value: (row) => formatNumber(row.wins) },
  { heading: t`Total time`, value: (row) => formatDuration(row.total_ms), minor: true },
];

function useStandings(wanted: paths["/api/v1/standings"]["get"]["parameters"]["query"]) {
  const query = { ...wanted, page_size: PLAYERS_A_PAGE };
  const league = wanted?.league ?? "";
  useLiveProgress(league, Boolean(league));
  return useQuery(
    () => unwrap(api.GET("/api/v1/standings", { params: { query } })),
    [JSON.stringify(query)],
    { everyMs: REFRESH_MS, topics: [changesTo(league)] },
  );
}

type Standings = Schemas["Standings"];

function periodName({ period, first_day }: Standings): string {
  if (!first_day) return t`All time`;
  return period === "month"
    ? asHeading(monthName(first_day))
    : t({
        message: `Week of ${{ date: shortDate(first_day) }}`,
        comment: "date is the week's first day.",
      });
}

function PointsRule({ standings: { rule, scoring } }: { standings: Standings }) {
  if (scoring !== "time") {
    return (
      <section class="panel stack">
        <h2>{t`How this league scores`}</h2>
        <p>{SCORINGS[scoring].rule}</p>
        <p class="soft small">{t`Equal points share a place, and weeks start on Monday.`}</p>
      </section>
    );
  }
  const { win_points, bonus_under_ms, ms_per_bonus_point } = rule;
  const seconds = ms_per_bonus_point / 1000;
  const example = bonus_under_ms / 2;
  const points = win_points + Math.floor(example / ms_per_bonus_point);
  return (
    <section class="panel stack">
      <h2>{t`How points work`}</h2>
      <p>
        <Trans>
          A ranked win on a daily board earns{" "}
          <strong>
            <Plural value={win_points} one="# point" other="# points" />
          </strong>
          , and one more for every full <Plural value={seconds} one="# second" other="# seconds" />{" "}
          under {ph({ time: formatDuration(bonus_under_ms) })}.
        </Trans>
      </p>
      <p class="soft small">
        {t`So a win in ${{ time: formatDuration(example) }} earns ${plural(points, { one: "# point", other: "# points" })}. A win with help earns none. With equal points, the lower total time comes first. Weeks start on Monday.`}
      </p>
    </section>
  );
}

function Table({ standings, today }: { standings: Standings; today?: string }) {
  const [search, change] = useSearch();
  const { period, first_day, last_day, count, results, neighbours, me: mine } = standings;
  const isPast = last_day && today && last_day < today;
  return (
    <div class="under-sky">
      <Sky>
        <div class="spread">
          <h2>{periodName(standings)}</h2>
          {first_day && period !== "all" && (
            <Stepper
              unit={period}
              onPrevious={() => change({ date: addDays(first_day, -1) })}
              onNext={isPast ? () => change({ date: addDays(last_day, 1) }) : undefined}
            />
          )}
        </div>
        {pageNumber(search) === 1 && <Podium rows={results} />}
      </Sky>
      <div class="panel stack">
        {mine && (
          <Figures
            items={[
              [t`Your place`, rankLabel(mine.rank)],
              [pointsLabel(mine.points), formatNumber(mine.points)],
              [
                t({
                  message: plural({ wins: mine.wins }, { one: "Win", other: "Wins" }),
                  comment: "A label under the number.",
                }),
                formatNumber(mine.wins),
              ],
            ]}
          />
        )}
        {mine?.listed === false && (
          <Notice>{t`Your results are private. Only you and your leagues see this.`}</Notice>
        )}
        {count + neighbours.length > 0 ? (
          <Ranking
            label={t`Leaderboard`}
            columns={standings.scoring === "time" ? POINTS_COLUMNS : POINTS_COLUMNS.slice(0, 2)}
            rows={results}
            neighbours={neighbours}
          />
        ) : (
          <Empty icon="trophy" title={isPast ? t`Nobody scored` : t`No points yet`}>
            {!isPast && <p class="soft">{t`Win a daily board to get points.`}</p>}
            <LinkButton kind="primary" href="/">
              {t`Go to today's board`}
            </LinkButton>
          </Empty>
        )}
        <Pager count={count} size={PLAYERS_A_PAGE} />
      </div>
    </div>
  );
}

export function PointsLeaderboard({
  period,
  today,
}: {
  period: Standings["period"];
  today?: Today;
}) {
  const [search, change] = useSearch();
  const { league, date } = search;
  const chosen = search.variant && isVariant(search.variant) ? search.variant : undefined;
  const usual = usualAmong(today?.boards.map((board) => board.variant) ?? []);
  const query = useStandings({
    variant: chosen ?? (league ? "all" : usual),
    period,
    league,
    date,
    page: pageNumber(search),
  });
  const variant = chosen ?? query.data?.variant;
  // A league may not count the game that was chosen before it.
  const isUncounted = league && chosen && query.data?.variants.includes(chosen) === false;
  useEffect(() => {
    if (isUncounted) change({ variant: undefined });
  }, [isUncounted]);
  const games = [
    ...(league ? [{ value: "all", label: t`All games` }] : []),
    ...(query.data?.variants ?? []).map((value) => ({ value, label: briefName(value) })),
  ];
  return (
    <>
      <div class="filters">
        {variant && (query.data?.variants.length ?? 0) > 1 && (
          <Select
            label={t`Game`}
            options={games}
            value={variant}
            onChange={(value) => change({ variant: value })}
          />
        )}
        <LeagueFilter />
      </div>
      <Await query={query} missing={t`There is no such leaderboard`}>
        {(standings) => (
          <div class="stack columns">
            <Table standings={standings} today={today?.date} />
            <PointsRule standings={standings} />
          </div>
        )}
      </Await>
    </>
  );
}
