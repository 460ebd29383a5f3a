import { useState } from "preact/hooks";
import { me } from "../../session/me";
import { Button } from "../../ui/Button";
import { formatNumber } from "../../ui/format";

const AT_FIRST = 12;

/** The first rows of a large league and the player's own, with a button that shows the rest. */
export function useShortList<Row extends { username: string }>(rows: Row[]) {
  const [showsAll, setShowsAll] = useState(false);
  const few = rows.filter((row, index) => index < AT_FIRST || row.username === me.value?.username);
  const more = few.length < rows.length && (
    <Button kind="quiet" onClick={() => setShowsAll(!showsAll)}>
      {showsAll ? "Show fewer" : `Show all ${formatNumber(rows.length)}`}
    </Button>
  );
  return [showsAll ? rows : few, more] as const;
}
