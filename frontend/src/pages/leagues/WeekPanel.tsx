import { api, type Schemas, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { ALL_VARIANTS } from "../../rules/variants";
import { Await } from "../../ui/Await";
import { formatNumber } from "../../ui/format";
import { Sky } from "../../ui/Sky";
import { addDays, dayDate, shortDate } from "../common/dates";
import { Stepper } from "../common/Stepper";
import { useSearch } from "../common/useSearch";
import { Avatar } from "../people/Avatar";
import { PlayerName } from "../people/PlayerName";
import { Podium } from "../people/Podium";
import { changesTo, type League, type Rises } from "./live";
import { SCORINGS } from "./results";
import { useShortList } from "./useShortList";
import "./WeekPanel.css";

type Week = Schemas["LeagueWeek"];
type Props = { league: League; rises: Rises; today: string };

function Cell({ cell, risen }: { cell?: Schemas["WeekCell"]; risen: number }) {
  if (!cell || cell.how_far === null)
    return (
      <td class="blank">
        <span class="visually-hidden">Not played</span>
      </td>
    );
  const howFar = Math.max(cell.how_far, risen);
  const unscored = howFar === 100 ? "Won" : `${howFar}%`;
  return <td class={howFar === 100 ? "won" : "begun"}>{cell.points || unscored}</td>;
}

function Grid({ league, rises, today, week }: Props & { week: Week }) {
  const [rows, more] = useShortList(week.members);
  const dates = Array.from({ length: 7 }, (_, index) => addDays(week.first_day, index));
  const unlisted = league.members.filter((one) => !one.has_profile).map((one) => one.username);
  const variants = league.variant ? [league.variant] : ALL_VARIANTS;
  const risen = (date: string, name: string) =>
    Math.max(...variants.map((variant) => rises[`${date}:${variant}:${name}`] ?? 0));
  return (
    <>
      <div class="week">
        <table class="figures" aria-label="Points by day">
          <thead>
            <tr>
              <th scope="col">
                <span class="visually-hidden">Player</span>
              </th>
              {dates.map((date) => (
                <th key={date} scope="col" aria-current={date === today ? "date" : undefined}>
                  {dayDate(date).slice(0, 2)}
                </th>
              ))}
              <th scope="col">Total</th>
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
                  <Cell key={date} cell={days[index]} risen={risen(date, username)} />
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

export function WeekPanel(props: Props) {
  const { league, today } = props;
  const [{ week: date = "today" }, change] = useSearch();
  const params = { path: { id: league.id, date } };
  const query = useQuery(
    () => unwrap(api.GET("/api/v1/leagues/{id}/weeks/{date}", { params })),
    [date],
    { topics: [changesTo(league.id)] },
  );
  const isPast = (week: Week) => week.last_day < today;
  const go = (day: string) => () => change({ week: addDays(day, 7) > today ? undefined : day });
  return (
    <Await query={query} missing="There is no such week">
      {(week) => (
        <div class="under-sky">
          <Sky>
            <div class="spread">
              <h2>{isPast(week) ? `Week of ${shortDate(week.first_day)}` : "This week"}</h2>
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
            <Grid {...props} week={week} />
            <p class="soft small">
              {SCORINGS[league.scoring].rule}{" "}
              <a href={`/standings?league=${league.id}&period=month`}>All standings</a>
            </p>
          </div>
        </div>
      )}
    </Await>
  );
}
