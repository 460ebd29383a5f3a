import { useState } from "preact/hooks";
import { LinkButton } from "../../ui/Button";
import { Select } from "../../ui/Select";
import { ProgressChart } from "../common/ProgressChart";
import { useProgress } from "../common/progress";
import { type Board, canWatch, type Entry, replayLink } from "./boards";
import { type Mate, mateOption, useMateProgress, useMates } from "./mates";
import { paceMate } from "./paceMate";

interface Props {
  board: Board;
  entry: Entry;
}

function Beside({ board, entry, mate: { username, state } }: Props & { mate: Mate }) {
  const mine = useProgress(entry.game, entry.furthest);
  const theirs = useMateProgress(board, username);
  const lines = [
    ...(mine ? [{ name: "You", mine: true, points: mine }] : []),
    ...(theirs ? [{ name: username, points: theirs }] : []),
  ];
  return (
    <>
      <ProgressChart lines={lines} />
      {canWatch(board, entry) && (state === "ranked" || state === "assisted") && (
        <LinkButton icon="play" href={replayLink(board, username)}>
          <span key={username}>
            Watch <bdi>{username}</bdi>'s win
          </span>
        </LinkButton>
      )}
    </>
  );
}

/** The player's game beside a league mate's, if any has played the board. */
export function Comparison({ board, entry }: Props) {
  const mates = useMates(board);
  const [chosen, choose] = useState(paceMate);
  const mate = mates.find(({ username }) => username === chosen) ?? mates[0];
  if (!mate) return null;
  return (
    <section class="panel stack" aria-label="Side by side">
      <div class="spread wrap">
        <h2>Side by side</h2>
        <Select
          label="Compare with"
          options={mates.map(mateOption)}
          value={mate.username}
          onChange={choose}
        />
      </div>
      <Beside board={board} entry={entry} mate={mate} />
    </section>
  );
}
