import { plural, t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { api, type Schemas, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { ALL_VARIANTS } from "../../rules/variants";
import { formatNumber, formatPercent } from "../../ui/format";
import { Sky } from "../../ui/Page";
import { Await } from "../../ui/States";
import { addDays, shortDate, weekdayName } from "../common/dates";
import { Stepper, useSearch } from "../common/lists";
import { Avatar, Cup, listNames, PlayerName } from "../common/players";
import { Podium } from "../common/Ranking";
import { changesTo, type League, type LiveProgress, SCORINGS } from "./leagues";
import { Places } from "./Places";
import { ShareResults } from "./ShareResults";
import { leadersOf, useShortList } from "./useShortList";

type Week = Schemas["LeagueWeek"];
type Props = { league: League; progress: LiveProgress; today: string };

function Cell({ cell, latest }: { cell?: Schemas["WeekCell"]; latest: number }) {
  if (!cell || cell.how_far === null)
    return (
      <td class="blank">
        <span class="visually-hidden">{t`Not played`}</span>
      </td>
    );
  const howFar = Math.max(cell.how_far, latest);
  const unscored =
    howFar === 100
      ? t({ message: "Won", context: "narrow cell", comment: "A won game. Four letters at most." })
      : formatPercent(howFar);
  return <td class={howFar === 100 ? "won" : "begun"}>{cell.points || unscored}</td>;
}

function Grid({ league, progress, today, week }: Props & { week: Week }) {
  const { shown: rows, search, more } = useShortList(week.members);
  const dates = Array.from({ length: 7 }, (_, index) => addDays(week.first_day, index));
  const unlisted = league.members.filter((one) => !one.has_profile).map((one) => one.username);
  const variants = league.variant ? [league.variant] : ALL_VARIANTS;
  const latest = (date: string, name: string) =>
    Math.max(...variants.map((variant) => progress[`${date}:${variant}:${name}`] ?? 0));
  return (
    <>
      {search}
      <div class="week">
        <table class="figures" aria-label={t`Points by day`}>
          <thead>
            <tr>
              <th scope="col">
                <span class="visually-hidden">{t`Player`}</span>
              </th>
              {dates.map((date) => (
                <th
                  key={date}
                  scope="col"
                  aria-label={weekdayName(date)}
                  aria-current={date === today ? "date" : undefined}
                >
                  {weekdayName(date, "narrow")}
                </th>
              ))}
              <th scope="col">{t`Total`}</th>
            </tr>
          </thead>
          <tbody>
            {rows.map(({ username, points, days }) => (
              <tr key={username}>
                <th scope="row">
                  <div>
                    <Avatar name={username} />
                    <PlayerName name={username} hasProfile={!unlisted.includes(username)} />
                  </div>
                </th>
                {dates.map((date, index) => (
                  <Cell key={date} cell={days[index]} latest={latest(date, username)} />
                ))}
                <td class="total">{formatNumber(points)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {more}
    </>
  );
}

function useWeek(id: string, date: string) {
  const params = { path: { id, date } };
  return useQuery(() => unwrap(api.GET("/api/v1/leagues/{id}/weeks/{date}", { params })), [date], {
    topics: [changesTo(id)],
  });
}

function tieRule({ scoring }: League): string {
  return scoring === "time"
    ? t`With equal points, the smaller total time comes first.`
    : t`In a week, members with equal points share a place.`;
}

/** This week's leaders, and the player's own place. */
export function WeekLeaders({ league, today }: Omit<Props, "progress">) {
  const query = useWeek(league.id, today);
  const hasProfile = (name: string) =>
    league.members.some((one) => one.username === name && one.has_profile);
  return (
    <section class="under-sky season" aria-label={t`This week`}>
      <Sky>
        <h2>{t`This week`}</h2>
      </Sky>
      <div class="panel">
        <Await query={query}>
          {({ members }) => (
            <Places
              label={t`This week's leaders`}
              rows={leadersOf(members).map((row) => ({
                ...row,
                has_profile: hasProfile(row.username),
              }))}
              note={({ rank }) => {
                const level = members.filter((one) => rank && one.rank === rank).length;
                return level > 1
                  ? plural(
                      { members: level },
                      { one: "# member shares this place", other: "# members share this place" },
                    )
                  : undefined;
              }}
            />
          )}
        </Await>
      </div>
    </section>
  );
}

export function WeekPanel(props: Props) {
  const { league, today } = props;
  const [{ week: date = "today" }, change] = useSearch();
  const query = useWeek(league.id, date);
  const isPast = (week: Week) => week.last_day < today;
  const go = (day: string) => () =>
    change({ view: "week", week: addDays(day, 7) > today ? undefined : day });
  return (
    <Await query={query} missing={t`There is no such week`}>
      {(week) => (
        <div class="under-sky">
          <Sky>
            <div class="spread">
              <h2>
                {isPast(week)
                  ? t({
                      message: `Week of ${{ date: shortDate(week.first_day) }}`,
                      comment: "date is the week's first day.",
                    })
                  : t`This week`}
              </h2>
              <Stepper
                unit="week"
                onPrevious={
                  week.first_day > week.founded ? go(addDays(week.first_day, -7)) : undefined
                }
                onNext={isPast(week) ? go(addDays(week.first_day, 7)) : undefined}
              />
            </div>
            <Podium rows={week.members} />
          </Sky>
          <div class="panel stack">
            {isPast(week) && !week.is_over && (
              <p>{t`This week has no champion yet, because Sunday's boards are still open.`}</p>
            )}
            <Grid {...props} week={week} />
            <p class="soft small">
              {SCORINGS[league.scoring].rule} {tieRule(league)}{" "}
              <a href={`/standings?league=${league.id}&period=month`}>{t`More leaderboards`}</a>
            </p>
            {week.members.some(({ points }) => points > 0) && (
              <ShareResults league={league} of={{ week: week.first_day }} />
            )}
          </div>
        </div>
      )}
    </Await>
  );
}

const WEEKS_A_PAGE = 4;
const NAMES_SHOWN = 3;

/** Changes with whatever rescores past weeks, so that a new result need not load them again. */
function scoredBy({ scoring, variant, members }: League): string {
  return String([scoring, variant, ...members.map(({ username }) => username)]);
}

function useChampions(league: League, page: number) {
  const params = { path: { id: league.id }, query: { page } };
  return useQuery(
    () => unwrap(api.GET("/api/v1/leagues/{id}/champions", { params })),
    [scoredBy(league), page],
  );
}

function championNames({ champions }: Schemas["Title"]): string {
  return listNames(champions.slice(0, NAMES_SHOWN), champions.length - NAMES_SHOWN);
}

export function Champions({ league }: { league: League }) {
  const [page, setPage] = useState(1);
  const query = useChampions(league, page);
  const count = query.data?.count ?? 0;
  return (
    <section class="panel stack">
      <div class="spread">
        <h2>{t`Champions`}</h2>
        {count > WEEKS_A_PAGE && (
          <Stepper
            unit="champions"
            onPrevious={page * WEEKS_A_PAGE < count ? () => setPage(page + 1) : undefined}
            onNext={page > 1 ? () => setPage(page - 1) : undefined}
          />
        )}
      </div>
      <Await query={query}>
        {({ results }) => (
          <ul class="titles">
            {results.map((title) => (
              <li key={title.first_day} class={title.points ? undefined : "vacant"}>
                <Cup />
                <div>
                  <strong>{championNames(title) || t`Nobody scored`}</strong>
                  <p class="soft small">
                    {t`Week of ${{ date: shortDate(title.first_day) }}`}
                    {title.points > 0 &&
                      ` · ${plural({ points: title.points }, { one: "# point", other: "# points" })}`}
                  </p>
                </div>
              </li>
            ))}
            {count === 0 && (
              <li class="vacant">
                <Cup />
                <p class="soft">{t`The first champion is whoever leads when Sunday's boards close.`}</p>
              </li>
            )}
          </ul>
        )}
      </Await>
    </section>
  );
}

function Rivalry({ league, record }: { league: League; record: Schemas["Rivalry"] }) {
  const { username, won, drawn, lost } = record;
  const member = league.members.find((one) => one.username === username);
  return (
    <li>
      <Avatar name={username} />
      <div>
        <div class="spread wrap">
          <PlayerName name={username} hasProfile={member?.has_profile} />
          <span class="small figures">
            {drawn > 0
              ? t({
                  message: `${plural(won, { one: "# won", other: "# won" })}, ${plural(drawn, { one: "# drawn", other: "# drawn" })}, ${plural(lost, { one: "# lost", other: "# lost" })}`,
                  comment: "The player's wins, draws and losses against one member.",
                })
              : t({
                  message: `${plural(won, { one: "# won", other: "# won" })}, ${plural(lost, { one: "# lost", other: "# lost" })}`,
                  comment: "The player's wins and losses against one member.",
                })}
          </span>
        </div>
        <div class="rivalry-bar" aria-hidden="true">
          <i style={{ flexGrow: won }} />
          <i style={{ flexGrow: drawn }} />
          <i style={{ flexGrow: lost }} />
        </div>
      </div>
    </li>
  );
}

/** `wins` counts the wins on show, since only a new one can settle a board before it closes. */
export function HeadToHead({ league, wins }: { league: League; wins: number }) {
  const params = { path: { id: league.id } };
  const query = useQuery(
    () => unwrap(api.GET("/api/v1/leagues/{id}/head-to-head", { params })),
    [scoredBy(league), wins],
  );
  const { shown: records, search, more } = useShortList(query.data?.results ?? []);
  return (
    <section class="panel stack">
      <h2>{t`You and each member`}</h2>
      <Await query={query}>
        {({ days }) => (
          <>
            <p class="soft small">
              {plural(days, {
                one: "You against each member, on the boards of the last # day that you both played.",
                other:
                  "You against each member, on the boards of the last # days that you both played.",
              })}
              {query.data?.results.length === 0 &&
                ` ${t({ message: "There are none yet.", comment: "No boards that both played." })}`}
            </p>
            {search}
            {records.length > 0 && (
              <ul class="rivalries">
                {records.map((record) => (
                  <Rivalry key={record.username} league={league} record={record} />
                ))}
              </ul>
            )}
            {more}
          </>
        )}
      </Await>
    </section>
  );
}
