import { plural, t } from "@lingui/core/macro";
import { api, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { me } from "../../session/me";
import { formatNumber, isolate, rankLabel } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { useSearch } from "./lists";
import { Avatar, PlayerName, You } from "./players";

interface Place {
  username: string;
  rank?: number;
}

export interface Column<Row> {
  heading: string;
  value: (row: Row) => string | number;
  /** Small words beneath the value. */
  note?: (row: Row) => string;
  /** Left out where the table is narrow. */
  minor?: boolean;
}

interface RankingProps<Row> {
  label: string;
  /** The first is the one that ranks. */
  columns: Column<Row>[];
  rows: Row[];
  /** The player and those beside them, shown beneath when the player is not among `rows`. */
  neighbours?: Row[];
  replayLink?: (username: string) => string;
}

/** A public ranking lists only players who have a profile, but a league's lists every member. */
function useHasProfile(): (username: string) => boolean {
  const [{ league: id }] = useSearch();
  const load = async () =>
    id ? unwrap(api.GET("/api/v1/leagues/{id}", { params: { path: { id } } })) : undefined;
  const members = useQuery(load, [id]).data?.members ?? [];
  return (name) => !id || members.some((one) => one.username === name && one.has_profile);
}

export function Ranking<Row extends Place>(props: RankingProps<Row>) {
  const { label, columns, rows, neighbours = [], replayLink } = props;
  const hasProfile = useHasProfile();
  const myName = me.value?.username;
  const shown = new Set(rows.map((row) => row.username));
  const around =
    myName && !shown.has(myName) ? neighbours.filter((row) => !shown.has(row.username)) : [];
  const isRanked = [...rows, ...around].some((row) => row.rank);
  const classOf = (column: Column<Row>) =>
    column.minor ? "minor" : column === columns[0] ? "major" : undefined;

  const line = (row: Row) => (
    <tr key={row.username} class={row.username === myName ? "mine" : undefined}>
      {row.rank && (
        <td class="place">
          <span data-rank={row.rank}>{formatNumber(row.rank)}</span>
        </td>
      )}
      <th scope="row">
        <div>
          <Avatar name={row.username} />
          <PlayerName name={row.username} hasProfile={hasProfile(row.username)} />
          <You name={row.username} />
        </div>
      </th>
      {columns.map((column) => (
        <td key={column.heading} class={classOf(column)}>
          {column.value(row)}
          {column.note?.(row) && <small>{column.note(row)}</small>}
        </td>
      ))}
      {replayLink && (
        <td class="watch">
          <a
            class="button quiet round"
            href={replayLink(row.username)}
            aria-label={t`Watch ${{ name: isolate(row.username) }}'s win`}
            title={t`Watch this win`}
          >
            <Icon name="play" />
          </a>
        </td>
      )}
    </tr>
  );

  return (
    <div class="ranking">
      <table class="figures" aria-label={label}>
        <thead>
          <tr>
            {isRanked && (
              <th scope="col" class="place">
                <span aria-hidden="true">
                  {t({
                    message: "#",
                    comment: "Heads the column of places. Three letters at most.",
                  })}
                </span>
                <span class="visually-hidden">
                  {t({ message: "Place", comment: "A column head: the place in a ranking." })}
                </span>
              </th>
            )}
            <th scope="col" class="player">
              {t`Player`}
            </th>
            {columns.map((column) => (
              <th key={column.heading} scope="col" class={classOf(column)}>
                {column.heading}
              </th>
            ))}
            {replayLink && (
              <th scope="col" class="watch">
                <span class="visually-hidden">
                  {t({ message: "Replay", comment: "A noun: the recording of a game." })}
                </span>
              </th>
            )}
          </tr>
        </thead>
        <tbody>{rows.map(line)}</tbody>
        {around.length > 0 && (
          <tbody>
            <tr>
              <th scope="rowgroup" colspan={2} class="eyebrow">
                {t({
                  message: "Around you",
                  comment: "Heads the players ranked just above and below you.",
                })}
              </th>
            </tr>
            {around.map(line)}
          </tbody>
        )}
      </table>
    </div>
  );
}

/** For under a number of points. */
export function pointsLabel(points: number): string {
  return t({
    message: plural(points, { one: "Point", other: "Points" }),
    comment: "A label under the number.",
  });
}

interface Step {
  username: string;
  rank: number | null;
  points: number;
}

/** The first three of a ranking, for the inside of a `Sky`. A table nearby has the same figures. */
export function Podium({ rows }: { rows: Step[] }) {
  const steps = rows.slice(0, 3).filter(({ rank }) => rank);
  if (!steps.length) return null;
  return (
    <div class="leaders figures" aria-hidden="true">
      {steps.map(({ username, rank, points }) => (
        <div key={username} data-step={rank}>
          <Avatar name={username} />
          <span class="player-name">{username}</span>
          <div class="leaders-step">
            <b>{rank && rankLabel(rank)}</b>
            <small>{formatNumber(points)}</small>
          </div>
        </div>
      ))}
    </div>
  );
}
