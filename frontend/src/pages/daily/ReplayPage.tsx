import { api, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { isVariant, shortName } from "../../rules/variants";
import { seesResults } from "../../session/me";
import { ReplayViewer } from "../../table/Replay";
import { Await } from "../../ui/Await";
import { formatDuration, isolate, plural } from "../../ui/format";
import { ResultsOnly } from "../../ui/Members";
import { useTitle } from "../../ui/useTitle";
import { shortDate } from "../common/dates";
import { Heading } from "../play/Screen";
import { BoardWinRaceButton } from "../race/RaceButtons";
import { type BoardName, boardLink, fetchBoard } from "./boards";
import { ReplayProgress } from "./ReplayProgress";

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
    breaks && plural(breaks, "break"),
    assisted && "assisted",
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
  const title = username ? `${isolate(username)}'s win` : "The solver's line";
  useTitle(title);
  const { variant } = name;
  const recording = query.data;
  const isReady = recording && isVariant(variant);
  return (
    <main class={isReady ? "screen felt" : "screen waiting felt"}>
      <Heading
        title={title}
        back={{ href: boardLink(name, "leaderboard"), label: "Back to the leaderboard" }}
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
          <Await query={query} missing="Nothing to watch">
            {() => null}
          </Await>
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
      <Heading title="Replay" />
      <div class="night">
        <ResultsOnly what="this replay" />
      </div>
    </main>
  );
}
