import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { me } from "../../session/me";
import { Button } from "../../ui/Button";
import { formatNumber } from "../../ui/format";

/** A league of up to this many members shows them all, and has everything on one page. */
export const FEW_MEMBERS = 12;
const LEADERS = 3;

type Named = { username: string | null };

/** Without case or accents, so that "zoe" finds "Zoë". */
function folded(text: string): string {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();
}

function firstAndOwn<Row extends Named>(rows: Row[], count: number): Row[] {
  return rows.filter((row, index) => index < count || row.username === me.value?.username);
}

/** The first three who have points, and the player. */
export function leadersOf<Row extends Named & { points: number }>(rows: Row[]): Row[] {
  return firstAndOwn(rows, Math.min(LEADERS, rows.filter(({ points }) => points > 0).length));
}

/** A long list's first rows and the player's own, a search box, and a button for the rest. */
export function useShortList<Row extends Named>(rows: Row[]) {
  const [showsAll, setShowsAll] = useState(false);
  const [text, setText] = useState("");
  const isLong = rows.length > FEW_MEMBERS;
  const search = isLong && (
    <input
      class="member-search"
      type="search"
      aria-label={t`Find a member`}
      placeholder={t`Find a member`}
      autocapitalize="none"
      spellcheck={false}
      value={text}
      onInput={(event) => setText(event.currentTarget.value)}
    />
  );
  const sought = isLong && folded(text);
  if (sought) {
    const shown = rows.filter(({ username }) => folded(username ?? "").includes(sought));
    const more = (
      <p class="soft" role="status">
        {shown.length === 0 && t`No member here has that name.`}
      </p>
    );
    return { shown, search, more };
  }
  const few = firstAndOwn(rows, FEW_MEMBERS);
  const more = few.length < rows.length && (
    <Button kind="quiet" onClick={() => setShowsAll(!showsAll)}>
      {showsAll ? t`Show fewer` : t`Show all ${{ count: formatNumber(rows.length) }}`}
    </Button>
  );
  return { shown: showsAll ? rows : few, search, more };
}
