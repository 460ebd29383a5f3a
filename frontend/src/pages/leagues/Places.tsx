import { t } from "@lingui/core/macro";
import { me } from "../../session/me";
import { IconButton } from "../../ui/Button";
import { formatNumber } from "../../ui/format";
import { Avatar, PlayerName, You } from "../common/players";
import { DELETED_ACCOUNT } from "./seasons";

interface Place {
  rank: number | null;
  username: string | null;
  has_profile?: boolean;
  points: number;
}

interface Props<Row> {
  label: string;
  rows: Row[];
  /** Small words beneath the name. */
  note?: (row: Row) => string | undefined;
  onShowDays?: (username: string) => void;
}

/** Members by points. Someone who has none has no place yet. */
export function Places<Row extends Place>({ label, rows, note, onShowDays }: Props<Row>) {
  const line = (row: Row, index: number) => {
    const { rank, username, points } = row;
    return (
      <tr key={username ?? index} class={username === me.value?.username ? "mine" : undefined}>
        <td class="place">{points > 0 && <span data-rank={rank}>{rank}</span>}</td>
        <th scope="row">
          <div>
            <Avatar name={username ?? ""} />
            <PlayerName name={username ?? DELETED_ACCOUNT} hasProfile={row.has_profile} />
            <You name={username ?? ""} />
          </div>
          {note?.(row) && <small>{note(row)}</small>}
        </th>
        <td class="major">{formatNumber(points)}</td>
        {onShowDays && (
          <td class="watch">
            {username && (
              <IconButton
                icon="calendar"
                label={t`Days of ${{ name: username }}`}
                onClick={() => onShowDays(username)}
              />
            )}
          </td>
        )}
      </tr>
    );
  };
  return (
    <div class="ranking places">
      <table class="figures" aria-label={label}>
        <thead>
          <tr>
            <th scope="col" class="place">
              <span aria-hidden="true">
                {t({ message: "#", comment: "Heads the column of places. Three letters at most." })}
              </span>
              <span class="visually-hidden">
                {t({ message: "Place", comment: "A column head: the place in a ranking." })}
              </span>
            </th>
            <th scope="col" class="player">
              {t`Member`}
            </th>
            <th scope="col">{t`Points`}</th>
            {onShowDays && <th scope="col">{t`Days`}</th>}
          </tr>
        </thead>
        <tbody>{rows.map(line)}</tbody>
      </table>
    </div>
  );
}
