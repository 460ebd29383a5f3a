/** Shares a daily result as text or as a picture. */

import { plural, t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { errorOf, type Schemas, send } from "../../api/client";
import { refresh } from "../../api/refresh";
import { useQuery } from "../../api/useQuery";
import { shortName } from "../../rules/variants";
import { me } from "../../session/me";
import { Button, IconButton } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { formatDuration, formatPercent, isolate, rankLabel } from "../../ui/format";
import { Await } from "../../ui/States";
import { download, share, shareFile } from "../../ui/share";
import { attempt } from "../../ui/Toasts";
import { type BoardName, boardLink, type Entry, fetchBoard, type Streak } from "../common/boards";
import { shortDate } from "../common/dates";
import { gradeName } from "../common/deals";
import { type Point, picture, useProgress } from "../common/progress";
import { streakLabel } from "./Outcome";

interface Shared {
  board: Schemas["BoardTimes"];
  entry?: Entry | null;
  /** The player's streak as it stands today. */
  streak?: Streak | null;
  /** Such as "#1 in Cousins". */
  leaguePlace?: string;
  progress?: Point[];
  /** Whose entry it is. */
  username?: string | null;
}

const WITHOUT_RANK: Partial<Record<Entry["state"], string>> = {
  assisted: t({ message: "with help", comment: "Said of a win, in a list of its figures." }),
  held: t({ message: "being checked", comment: "Said of a win, in a list of its figures." }),
  disqualified: t({ message: "disqualified", comment: "Said of a win, in a list of its figures." }),
};

export function countsForStreak(entry?: Schemas["Entry"] | null): boolean {
  return Boolean(entry?.won && !entry.late && entry.state !== "disqualified");
}

/** The streak, if this win is its latest day. Beside any other win it would be a false claim. */
export function streakOfWin({ board, entry, streak }: Shared): Streak | null | undefined {
  // Its length is not known while yesterday's game can still be won or lost.
  if (streak?.rescue) return null;
  const isLatest = board.is_today || (!board.closed && !streak?.won_today);
  return isLatest && countsForStreak(entry) ? streak : null;
}

function resultLine(entry: Entry, leaguePlace?: string): string {
  const { elapsed_ms, moves, breaks, skill, rank, state } = entry;
  if (!entry.won) {
    const percent = formatPercent(entry.furthest);
    return `♠ ${t({ message: `${percent} of the way. Can you finish it?`, comment: "Sent to a friend: how far I got on a board." })}`;
  }
  // As on the picture, a player who stays off public boards has no place there.
  const place = rank && entry.listed && rankLabel(rank);
  const standing =
    state === "ranked"
      ? [place, leaguePlace]
      : [
          WITHOUT_RANK[state] ??
            t({ message: "not ranked", comment: "Said of a win, in a list of its figures." }),
        ];
  const counts = [
    plural({ moves: moves ?? 0 }, { one: "# move", other: "# moves" }),
    breaks && plural(breaks, { one: "# break", other: "# breaks" }),
    skill && t`skill ${skill}`,
  ];
  return [`♠ ${formatDuration(elapsed_ms ?? 0)}`, ...counts, ...standing]
    .filter(Boolean)
    .join(" · ");
}

/** With `by`, a chat app previews the result. The server does that only for a listed win. */
function linkTo({ board, entry, username }: Shared): string {
  const isListed = entry?.won && entry.listed && ["ranked", "assisted"].includes(entry.state);
  return boardLink(board) + (isListed && username ? `?by=${encodeURIComponent(username)}` : "");
}

/** A few lines that name no card and no move. */
export function shareText(shared: Shared, origin: string): string {
  const { board, entry, leaguePlace, progress } = shared;
  const days = streakOfWin(shared)?.current ?? 0;
  const heading = [
    shortName(board.variant),
    shortDate(board.date),
    board.grade && gradeName(board.grade),
  ];
  return [
    heading.filter(Boolean).join(" · "),
    entry?.furthest
      ? resultLine(entry, leaguePlace)
      : t`The same deal for both of us. Who is quicker?`,
    entry?.furthest && progress && picture(progress),
    days > 1 && `🔥 ${streakLabel(days)}`,
    origin + linkTo(shared),
  ]
    .filter(Boolean)
    .join("\n");
}

interface Props {
  board: BoardName;
  entry: Entry;
}

async function fetchFile(address: string, name: string): Promise<File> {
  const response = await send(new Request(address));
  if (!response.ok) throw errorOf(response, {});
  return new File([await response.blob()], name, { type: "image/jpeg" });
}

function Picture({ board, entry }: Props) {
  // `v` gets past the browser's copy of a picture with an earlier rank.
  const v = [entry.state, entry.rank, entry.listed].join("-");
  const search = new URLSearchParams({ by: me.value?.username ?? "", v });
  const address = `/previews${boardLink(board)}.jpg?${search}`;
  const name = `${board.variant}-${board.date}.jpg`;
  // Fetched ahead, since a share sheet must open in the tap itself.
  const query = useQuery(() => fetchFile(address, name), [address], { once: true });
  return (
    <Await query={query}>
      {(file) => (
        <>
          <img class="result-picture" src={address} alt={t`Your time and moves on this board`} />
          <div class="actions">
            <Button icon="download" onClick={() => attempt(() => download(address, name))}>
              {t`Save`}
            </Button>
            {navigator.canShare?.({ files: [file] }) && (
              <Button kind="primary" icon="share" onClick={() => attempt(() => shareFile(file))}>
                {t`Share`}
              </Button>
            )}
          </div>
        </>
      )}
    </Await>
  );
}

/** Offers a win as the picture that its link has. */
function PictureButton(props: Props) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <IconButton
        kind="plain"
        icon="picture"
        label={t`Share as a picture`}
        onClick={() => {
          // The picture has the place as it is now, so the page must too.
          refresh();
          setOpen(true);
        }}
      />
      {isOpen && (
        <Dialog title={t`Your result`} onClose={() => setOpen(false)}>
          <Picture {...props} />
        </Dialog>
      )}
    </>
  );
}

/** Shares a game, won or not, or else invites a friend to the board. */
export function ShareButton(props: Shared & { kind?: "primary" }) {
  const { entry } = props;
  // Fetched ahead, since a share sheet must open in the tap itself.
  const progress = useProgress(entry?.game, entry?.furthest);
  const text = () =>
    shareText({ ...props, progress, username: me.value?.username }, location.origin);
  const button = (
    <Button kind={props.kind} icon="share" onClick={() => share(text())}>
      {entry?.won
        ? t`Share result`
        : entry?.furthest
          ? t({
              message: "Share how far",
              comment: "A button: share how far you got in a game that is not won.",
            })
          : t`Invite a friend`}
    </Button>
  );
  if (!entry?.won || entry.state === "disqualified") return button;
  return (
    <div class="share-pair">
      {button}
      <PictureButton board={props.board} entry={entry} />
    </div>
  );
}

/** For an `entry` whose rank is within a league. It shares the public place too. */
export function LeagueShareButton({ league, ...props }: Shared & { entry: Entry; league: string }) {
  const { rank } = props.entry;
  const { data } = useQuery(() => fetchBoard(props.board), [rank]);
  const entry = data?.me ?? { ...props.entry, rank: null };
  const leaguePlace = rank
    ? t({
        message: `${{ place: rankLabel(rank) }} in ${{ league: isolate(league) }}`,
        comment: "Such as “#1 in Cousins”.",
      })
    : undefined;
  return <ShareButton {...props} kind="primary" entry={entry} leaguePlace={leaguePlace} />;
}
