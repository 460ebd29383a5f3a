import { useEffect } from "preact/hooks";
import { useLocation } from "preact-iso";
import { useQuery } from "../../api/useQuery";
import { shortName } from "../../rules/variants";
import { seesResults } from "../../session/me";
import { Await } from "../../ui/Await";
import { LinkButton } from "../../ui/Button";
import { AuthButtons, WithMe } from "../../ui/Members";
import { Sky } from "../../ui/Sky";
import { Notice } from "../../ui/States";
import { useTitle } from "../../ui/useTitle";
import { longDate, shortDate } from "../common/dates";
import { Row, Rows } from "../common/lists";
import { BoardBanner } from "./BoardBanner";
import {
  type Board,
  type BoardName,
  boardLink,
  boardTopic,
  canWatch,
  fetchBoard,
  type Today,
  useToday,
} from "./boards";
import { Comparison } from "./Comparison";
import { clockWords, Outcome } from "./Outcome";
import { PaceChoice } from "./Pace";
import { OrdinaryButton, StartButton } from "./PlayButtons";
import { Practice } from "./Practice";
import { useRivals } from "./rivals";
import { ShareButton } from "./ShareButton";
import { Terms } from "./Terms";
import "./StartPage.css";

const REFRESH_MS = 30_000;

function Unplayed({ board }: { board: Board }) {
  return (
    <>
      {board.voided && (
        <Notice>This board was voided. You can play it, but it has no ranking.</Notice>
      )}
      {board.revealed && (
        <Notice>You have seen this deal as staff, so you will play it unranked.</Notice>
      )}
      {board.is_today ? (
        <Terms />
      ) : (
        <p class="soft">
          This board's day is over. You can still play it, with no rank and no effect on your
          streak.
        </p>
      )}
      <div class="start-actions">
        <WithMe>
          {({ username }) => {
            if (username) return <StartButton board={board} />;
            if (board.deal) return <OrdinaryButton board={board} code={board.deal} />;
            return <AuthButtons signUp="Sign up to play" />;
          }}
        </WithMe>
        {board.is_today && <Practice board={board} />}
      </div>
      <PaceChoice board={board} />
    </>
  );
}

function Played({ board, today }: { board: Board; today?: Today }) {
  const entry = board.me;
  if (!entry) return null;
  const isOver = entry.won || entry.state === "unranked";
  return (
    <>
      <h2>{isOver ? "Your result" : "Your game is waiting"}</h2>
      {!isOver && !board.closed && <p class="soft">{clockWords(entry)}</p>}
      <Outcome entry={entry} />
      <div class="actions">
        {entry.won && (
          <ShareButton kind="primary" board={board} entry={entry} streak={today?.streak} />
        )}
        {isOver ? (
          <LinkButton icon="review" href={`/game/${entry.game}/review`}>
            Review
          </LinkButton>
        ) : (
          <LinkButton kind="primary" icon="play" href={`/game/${entry.game}`}>
            Continue
          </LinkButton>
        )}
        {!entry.won && entry.furthest > 0 && <ShareButton board={board} entry={entry} />}
        {board.deal && <OrdinaryButton board={board} code={board.deal} />}
      </div>
    </>
  );
}

function Onwards({ board, today }: { board: Board; today?: Today }) {
  const current =
    today?.boards.find(({ variant }) => variant === board.variant) ?? today?.boards[0];
  const rivals = useRivals(board);
  return (
    <div class="panel">
      <Rows>
        {current && !board.is_today && (
          <Row
            href={boardLink(current)}
            icon="crown"
            title="Play today's board"
            note={longDate(current.date)}
          />
        )}
        {rivals.map(({ name, href, words }) => (
          <Row key={href} href={href} icon="users" title={name} note={words} />
        ))}
        <Row
          href={boardLink(board, "leaderboard")}
          icon="trophy"
          title="Leaderboard"
          note={seesResults() && canWatch(board, board.me) ? "With replays of the wins" : undefined}
        />
        {canWatch(board, board.me) && (
          <Row
            href={boardLink(board, "solution")}
            icon="hint"
            title="The solver's line"
            note="One way to win this board"
          />
        )}
        <Row
          href={`/learn/${board.variant}`}
          icon="book"
          title={`How to play ${shortName(board.variant)}`}
        />
      </Rows>
    </div>
  );
}

function Start({ board }: { board: Board }) {
  const today = useToday().data;
  return (
    <>
      <div class="start under-sky">
        <Sky>
          <BoardBanner
            board={board}
            eyebrow={
              board.is_today ? "Today's board" : `From the archive, ${board.date.slice(0, 4)}`
            }
          />
        </Sky>
        <div class="panel stack">
          {board.me ? <Played board={board} today={today} /> : <Unplayed board={board} />}
        </div>
      </div>
      {board.me && <Comparison board={board} entry={board.me} />}
      <Onwards board={board} today={today} />
    </>
  );
}

export default function StartPage(name: BoardName) {
  const { route } = useLocation();
  const query = useQuery(() => fetchBoard(name), [], {
    everyMs: REFRESH_MS,
    topics: seesResults() ? [boardTopic(name)] : [],
  });
  const board = query.data;
  useTitle(board ? `${shortName(board.variant)}, ${shortDate(board.date)}` : "Daily board");
  useEffect(() => {
    // An address that said "today" would name another board tomorrow.
    if (board && board.date !== name.date) route(boardLink(board), true);
    if (board && !board.me) import("../play/GamePage").catch(() => {});
  }, [board?.date]);
  return (
    <div class="stack narrow">
      {!board && <h1 class="visually-hidden">Daily board</h1>}
      <Await query={query} missing="There is no such board">
        {(loaded) => <Start key={loaded.is_today} board={loaded} />}
      </Await>
    </div>
  );
}
