import { connection } from "../../api/connection";
import type { Query } from "../../api/useQuery";
import { OFFLINE_DEALS } from "../../offline/storage";
import { recall } from "../../session/storage";
import { LinkButton } from "../../ui/Button";
import { formatDuration, formatNumber, plural } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { Sky } from "../../ui/Sky";
import { Empty, ErrorState, Loading } from "../../ui/States";
import { BoardBanner } from "../daily/BoardBanner";
import { type Board, boardLink, type Streak, type Today } from "../daily/boards";
import { Countdown } from "../daily/Countdown";
import { clockWords, STATE_NAMES, StreakBadge } from "../daily/Outcome";
import { ShareButton } from "../daily/ShareButton";
import "./Hero.css";

function lead({ me: entry }: Board, streak: Streak | null): string {
  if (entry?.won) {
    const standing = entry.rank ? `You are #${formatNumber(entry.rank)}` : STATE_NAMES[entry.state];
    return `You won in ${formatDuration(entry.elapsed_ms ?? 0)}. ${standing}.`;
  }
  if (entry) return `Your game is waiting. ${clockWords(entry)}`;
  if (streak?.current && !streak.won_today)
    return `Win today to make it ${streak.current + 1} days in a row.`;
  return "One deal a day, the same for everyone. It can always be won.";
}

function Actions({ board, streak }: { board: Board; streak: Streak | null }) {
  const entry = board.me;
  // The board needs a login, so a guest is also offered cards at once.
  const isGuest = streak === null;
  return (
    <div class="row hero-actions">
      {entry?.won ? (
        <ShareButton kind="primary" board={board} entry={entry} streak={streak} />
      ) : (
        <LinkButton
          kind="primary"
          icon="play"
          href={entry ? `/game/${entry.game}` : boardLink(board)}
        >
          {entry ? "Continue" : "Play the board"}
        </LinkButton>
      )}
      {isGuest ? (
        <LinkButton href={`/play/${board.variant}`}>Quick game</LinkButton>
      ) : (
        <LinkButton href={boardLink(board, "leaderboard")}>Leaderboard</LinkButton>
      )}
    </div>
  );
}

function NoBoard({ error, onRetry }: { error: unknown; onRetry: () => void }) {
  if (connection.value !== "offline" || !recall(OFFLINE_DEALS)) {
    return <ErrorState title="The daily board didn't load" error={error} onRetry={onRetry} />;
  }
  return (
    <Empty icon="offline" title="Today's board needs the network">
      <p class="soft">It will appear when you are back. Shuffles work without one.</p>
      <LinkButton kind="primary" icon="play" href="/play/kings">
        Quick game
      </LinkButton>
    </Empty>
  );
}

/** Today's leading board. */
export function Hero({ today }: { today: Query<Today> }) {
  const { data, error, reload } = today;
  const board = data?.boards[0];
  if (!data || !board) {
    return (
      <Sky>
        <div class="hero">
          <h1 class="visually-hidden">Today's board</h1>
          {error ? <NoBoard error={error} onRetry={reload} /> : <Loading />}
        </div>
      </Sky>
    );
  }
  return (
    <Sky>
      <div class="hero">
        <BoardBanner board={board} eyebrow="Today's board" />
        <div class="row">
          <p class="soft">{lead(board, data.streak)}</p>
          <StreakBadge streak={data.streak} />
        </div>
        <Actions board={board} streak={data.streak} />
        <div class="hero-facts soft small">
          <p>
            <Icon name="clock" />
            <Countdown today={data} />
          </p>
          <p>
            <Icon name="users" />
            <a href={boardLink(board, "leaderboard")}>
              {board.players
                ? `${plural(board.players, "player")} so far, ${plural(board.wins, "win")}`
                : "Nobody has started it yet"}
            </a>
          </p>
        </div>
      </div>
    </Sky>
  );
}
