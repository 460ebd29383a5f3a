import { plural, t } from "@lingui/core/macro";
import { api, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { isVariant, shortName } from "../../rules/variants";
import { me, seesResults } from "../../session/me";
import { ReplayViewer } from "../../table/Replay";
import { formatDuration, isolate } from "../../ui/format";
import { ResultsOnly } from "../../ui/Members";
import { useTitle } from "../../ui/Page";
import { Await } from "../../ui/States";
import { type BoardName, boardLink, canWatch, fetchBoard } from "../common/boards";
import { shortDate } from "../common/dates";
import { ProgressChart } from "../common/ProgressChart";
import { type Point, useProgress } from "../common/progress";
import { Heading } from "../play/Screen";
import { BoardWinRaceButton } from "../races/RaceButtons";
import { OpenBoardNote } from "./Deadlines";

interface ReplayProgressProps {
  board: BoardName;
  username: string;
  points: Point[];
  nowMs?: number;
}

/** A replayed game's progress, beside the viewer's own. With only one game, the cards get the room. */
function ReplayProgress({ board, username, points, nowMs }: ReplayProgressProps) {
  const entry = useQuery(() => fetchBoard(board), []).data?.me;
  const isOwn = username === me.value?.username;
  const mine = useProgress(isOwn ? undefined : entry?.game, entry?.furthest);
  if (!mine) return null;
  const lines = [
    { name: t`You`, mine: true, points: mine },
    { name: username, points },
  ];
  return (
    <section class="dock night replay-progress" aria-label={t`Comparison`}>
      <ProgressChart lines={lines} nowMs={nowMs} />
    </section>
  );
}

async function fetchRecording({ date, variant }: BoardName, username?: string) {
  if (!username) {
    const params = { path: { date, variant } };
    const { frames } = await unwrap(api.GET("/api/v1/daily/{date}/{variant}/solution", { params }));
    return { frames, remark: "", progress: null };
  }
  const params = { path: { date, variant, username } };
  const win = await unwrap(
    api.GET("/api/v1/daily/{date}/{variant}/replays/{username}", { params }),
  );
  const { elapsed_ms, breaks, assisted } = win;
  const notes = [
    formatDuration(elapsed_ms),
    breaks && plural(breaks, { one: "# break", other: "# breaks" }),
    assisted && t`with help`,
  ];
  return {
    frames: win.frames,
    progress: win.progress,
    remark: ` · ${notes.filter(Boolean).join(", ")}`,
  };
}

type Props = BoardName & { username?: string };

function Replay({ username, ...name }: Props) {
  const query = useQuery(() => fetchRecording(name, username), [], { once: true });
  const board = useQuery(() => fetchBoard(name), []).data;
  const title = username ? t`${{ name: isolate(username) }}'s win` : t`A solution`;
  useTitle(title);
  const { variant } = name;
  const recording = query.data;
  const isReady = recording && isVariant(variant);
  return (
    <main class={isReady ? "screen felt" : "screen waiting felt"}>
      <Heading
        title={title}
        back={{ href: boardLink(name, "leaderboard"), label: t`Back to the leaderboard` }}
      >
        {isReady && (
          <p>
            {shortName(variant)} · {shortDate(name.date)}
            {recording.remark}
          </p>
        )}
      </Heading>
      {isReady && username && board?.closed && <BoardWinRaceButton {...name} username={username} />}
      {isReady ? (
        <ReplayViewer
          variant={variant}
          frames={recording.frames}
          autoplay
          beside={(frame) =>
            username &&
            recording.progress && (
              <ReplayProgress
                board={name}
                username={username}
                points={recording.progress}
                nowMs={frame?.at_ms ?? undefined}
              />
            )
          }
        />
      ) : (
        <div class={query.error ? "panel night" : "night"}>
          <Await query={query} missing={t`Nothing to watch`}>
            {() => null}
          </Await>
          {Boolean(query.error) && board && !canWatch(board, board.me) && (
            <OpenBoardNote board={board} />
          )}
        </div>
      )}
    </main>
  );
}

/** A player's win on a board or, without a `username`, the solver's line. */
export default function ReplayPage(props: Props) {
  if (!props.username || seesResults()) return <Replay {...props} />;
  return (
    <main class="screen waiting felt">
      <Heading title={t({ message: "Replay", comment: "A noun: the recording of a game." })} />
      <div class="night">
        <ResultsOnly title={t`Log in to see this replay`} />
      </div>
    </main>
  );
}
