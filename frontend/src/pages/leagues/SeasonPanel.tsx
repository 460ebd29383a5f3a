/** A season's leaderboard and trophy, and the list of a league's seasons. */

import { plural, t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { api, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { briefName } from "../../rules/variants";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { useDraftDialog } from "../../ui/drafts";
import { formatDuration, formatNumber, isolate } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { Figures, Sky } from "../../ui/Page";
import { Await } from "../../ui/States";
import { dayDate } from "../common/dates";
import { Rows, Stepper } from "../common/lists";
import { Cup, listNames } from "../common/players";
import { pointsLabel } from "../common/Ranking";
import { changesTo, isOrganiser, type League, SCORINGS } from "./leagues";
import { Places } from "./Places";
import { NewSeasonButton, SeasonForm, seasonDraft } from "./SeasonForm";
import { ShareResults } from "./ShareResults";
import {
  DELETED_ACCOUNT,
  daysRule,
  SEASON,
  type Season,
  type SeasonRow,
  type SeasonSummary,
  seasonDays,
  seasonName,
  tieNote,
  tieRule,
  timeLeft,
  useSeason,
} from "./seasons";
import { leadersOf, useShortList } from "./useShortList";

const NAMES_SHOWN = 3;
const SEASONS_A_PAGE = 4;

interface Props {
  league: League;
  season: SeasonSummary;
  today: string;
}

function championNames({ champions }: Season): string {
  const names = champions.slice(0, NAMES_SHOWN).map((name) => name ?? DELETED_ACCOUNT);
  return listNames(names, champions.length - NAMES_SHOWN);
}

interface DaysProps {
  id: string;
  season: Season;
  row: SeasonRow;
  onClose: () => void;
}

function MemberDays({ id, season, row, onClose }: DaysProps) {
  const username = row.username ?? "";
  const params = { path: { id, season: season.id, username } };
  const query = useQuery(
    () => unwrap(api.GET(`${SEASON}/members/{username}`, { params })),
    [username],
    { topics: [changesTo(id)] },
  );
  return (
    <Dialog
      title={t({
        message: `Days of ${{ name: isolate(username) }}`,
        comment: "A member's points on each day of a season.",
      })}
      onClose={onClose}
    >
      <Figures
        items={[
          [pointsLabel(row.points), formatNumber(row.points)],
          [
            plural({ wins: row.wins }, { one: "Ranked win", other: "Ranked wins" }),
            formatNumber(row.wins),
          ],
          season.scoring === "moves"
            ? [t`Moves in those wins`, formatNumber(row.effort)]
            : [t`Time for those wins`, formatDuration(row.effort)],
        ]}
      />
      <p class="soft small">{daysRule(season)}</p>
      <Await query={query}>
        {({ results }) =>
          results.length ? (
            <ul class="season-days figures">
              {results.map(({ date, points, counts }) => (
                <li key={date} class={counts ? "counts" : undefined}>
                  {dayDate(date)} <b>{formatNumber(points)}</b>
                  {!counts &&
                    ` ${t({ message: "Not counted", comment: "A day whose points do not count." })}`}
                </li>
              ))}
            </ul>
          ) : (
            <p>{t`No day has earned points.`}</p>
          )
        }
      </Await>
    </Dialog>
  );
}

function SeasonTable({ id, season, isBrief }: { id: string; season: Season; isBrief?: boolean }) {
  const [chosen, choose] = useState<string>();
  const { shown, search, more } = useShortList(season.table);
  const row = season.table.find(({ username }) => username === chosen);
  return (
    <>
      {!isBrief && search}
      <Places
        label={t`Season leaderboard`}
        rows={isBrief ? leadersOf(season.table) : shown}
        note={(one) => tieNote(season, one)}
        onShowDays={choose}
      />
      {!isBrief && more}
      {row && <MemberDays id={id} season={season} row={row} onClose={() => choose(undefined)} />}
    </>
  );
}

/** With `isBrief`, only its leaders and the player's own place. */
export function SeasonPanel({ league, season, today, isBrief }: Props & { isBrief?: boolean }) {
  const { id } = league;
  const query = useSeason(id, season);
  const [editing, setEditing] = useDraftDialog(seasonDraft(league.id, season.id));
  const champions = query.data?.champions ?? [];
  return (
    <section class="under-sky season" aria-label={t`Season`}>
      <Sky>
        <p class="eyebrow">
          {t`Season`} · {timeLeft(season, today)}
        </p>
        <h2>{seasonName(season)}</h2>
        {!isBrief && <p class="soft small">{seasonDays(season)}</p>}
        {query.data && champions.length > 0 && (
          <div class="season-trophy">
            <Cup />
            <p>
              <span class="eyebrow">{champions.length > 1 ? t`Champions` : t`Champion`}</span>{" "}
              <strong>{championNames(query.data)}</strong>
            </p>
          </div>
        )}
      </Sky>
      <div class="panel stack">
        <Await query={query} missing={t`There is no such season`}>
          {(full) => (
            <>
              <SeasonTable id={id} season={full} isBrief={isBrief} />
              {!isBrief && (
                <>
                  <p class="soft small">
                    {daysRule(full)} {SCORINGS[full.scoring].rule}{" "}
                    {full.variant && t`Only ${{ game: briefName(full.variant) }} boards count.`}{" "}
                    {tieRule(full)}
                  </p>
                  <div class="actions">
                    <ShareResults league={league} of={{ season: season.id }} />
                    {isOrganiser(league) && (
                      <Button onClick={() => setEditing(true)}>
                        {t({ message: "Change season", comment: "Edit its name and dates." })}
                      </Button>
                    )}
                  </div>
                </>
              )}
            </>
          )}
        </Await>
      </div>
      {editing && (
        <SeasonForm id={id} today={today} season={season} onClose={() => setEditing(false)} />
      )}
    </section>
  );
}

function Winners({ league, season }: Omit<Props, "today">) {
  const { data } = useSeason(league.id, season);
  if (!data) return <>{t({ message: "Finished", context: "season" })}</>;
  if (!data.champions.length) return <>{t`Nobody scored`}</>;
  return (
    <>
      {t({
        message: `Won by ${{ names: championNames(data) }}`,
        comment: "Under a season's name. One or more names.",
      })}
    </>
  );
}

/** For a `Rows`. It leads to the season's leaderboard. */
export function SeasonLink({ league, season, today }: Props) {
  return (
    <li>
      <a
        class={season.is_over ? undefined : "vacant"}
        href={`/leagues/${league.id}?season=${season.id}`}
        onClick={() => scrollTo(0, 0)}
      >
        <Cup />
        <span class="rows-text">
          <strong>{seasonName(season)}</strong>{" "}
          <span class="soft small">
            {season.is_over ? <Winners league={league} season={season} /> : timeLeft(season, today)}
          </span>
        </span>
        <Icon name="next" />
      </a>
    </li>
  );
}

export function Seasons({
  seasons,
  ...props
}: Omit<Props, "season"> & { seasons: SeasonSummary[] }) {
  const [turned, setPage] = useState(0);
  const last = Math.max(0, Math.ceil(seasons.length / SEASONS_A_PAGE) - 1);
  const page = Math.min(turned, last);
  return (
    <section class="panel stack">
      <div class="spread">
        <h2>{t`Seasons`}</h2>
        {last > 0 && (
          <Stepper
            unit="seasons"
            onPrevious={page < last ? () => setPage(page + 1) : undefined}
            onNext={page > 0 ? () => setPage(page - 1) : undefined}
          />
        )}
      </div>
      {seasons.length ? (
        <Rows>
          {seasons.slice(page * SEASONS_A_PAGE, (page + 1) * SEASONS_A_PAGE).map((season) => (
            <SeasonLink key={season.id} season={season} {...props} />
          ))}
        </Rows>
      ) : (
        <p class="soft">{t`A season is a contest between two dates. Its winner gets a trophy.`}</p>
      )}
      {isOrganiser(props.league) && <NewSeasonButton id={props.league.id} today={props.today} />}
    </section>
  );
}
