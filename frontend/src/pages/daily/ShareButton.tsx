import type { Schemas } from "../../api/client";
import { Button } from "../../ui/Button";
import { formatDuration, formatNumber, plural } from "../../ui/format";
import { share } from "../../ui/share";
import { shortDate } from "../common/dates";
import { gradeName } from "../common/GradeBadge";
import { shortName } from "../common/variants";
import { boardLink, type Entry, type Streak } from "./boards";

interface Props {
  board: Schemas["BoardTimes"];
  entry?: Entry | null;
  streak?: Streak | null;
}

function resultLine({ elapsed_ms, moves, rank, state }: Entry): string {
  const standing = rank ? `#${formatNumber(rank)}` : state;
  return `♠ ${formatDuration(elapsed_ms ?? 0)} · ${plural(moves ?? 0, "move")} · ${standing}`;
}

/** A few lines that name no card and no move. */
function shareText({ board, entry, streak }: Props): string {
  const heading = [
    shortName(board.variant),
    shortDate(board.date),
    board.grade && gradeName(board.grade),
  ];
  return [
    heading.filter(Boolean).join(" · "),
    entry?.won ? resultLine(entry) : "The same deal for both of us. Who is quicker?",
    entry?.won && !entry.late && streak && streak.current > 1 && `🔥 ${streak.current}-day streak`,
    location.origin + boardLink(board),
  ]
    .filter(Boolean)
    .join("\n");
}

/** Shares a win or, without one, invites a friend to the board. */
export function ShareButton(props: Props & { kind?: "primary" }) {
  return (
    <Button kind={props.kind} icon="share" onClick={() => share(shareText(props))}>
      {props.entry?.won ? "Share result" : "Invite a friend"}
    </Button>
  );
}
