import { t } from "@lingui/core/macro";
import { useEffect, useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { api, unwrap } from "../../api/client";
import { expire } from "../../api/refresh";
import { useQuery } from "../../api/useQuery";
import { shortName } from "../../rules/variants";
import { me, seesResults } from "../../session/me";
import { serverNow } from "../../session/site";
import { Button, LinkButton } from "../../ui/Button";
import { Icon, type IconName } from "../../ui/Icon";
import { AuthButtons, WithMe } from "../../ui/Members";
import { Sky, useTitle } from "../../ui/Page";
import { Await, Notice } from "../../ui/States";
import { attempt, toast } from "../../ui/Toasts";
import {
  type Board,
  type BoardName,
  boardLink,
  canWatch,
  fetchBoard,
  type Today,
  useToday,
} from "../common/boards";
import { dayDate, localMoment, longDate, shortDate } from "../common/dates";
import { Row, Rows } from "../common/lists";
import { tableOf, useDealer } from "../play/start";
import { nextPuzzleLink } from "../puzzles/puzzles";
import { BoardBanner } from "./BoardBanner";
import { OpenBoardNote, SaveStreak } from "./Deadlines";
import { useRivals } from "./leaderboards";
import { clockWords, Outcome } from "./Outcome";
import { Comparison, PaceChoice } from "./Pace";
import { ShareButton } from "./sharing";

const TERMS: [IconName, string, string][] = [
  ["clock", t`You get one game.`, t`The game is timed.`],
  ["undo", t`You can undo moves.`, t`The clock keeps running.`],
  [
    "cup",
    t`You have two breaks.`,
    t({ message: "Each stops the clock and adds 20 seconds.", comment: "Each break." }),
  ],
  [
    "hint",
    t`A win with help is not ranked.`,
    t({ message: "It still counts for your streak.", comment: "It is a win with help." }),
  ],
];

/** What a player agrees to by starting a daily board. */
function Terms() {
  return (
    <ul class="terms">
      {TERMS.map(([icon, rule, detail]) => (
        <li key={icon}>
          <Icon name={icon} />
          <span>
            <strong>{rule}</strong> <span class="soft small">{detail}</span>
          </span>
        </li>
      ))}
    </ul>
  );
}

const NEAR_MIDNIGHT_MS = 60_000;

/** The only thing that starts a daily game's clock. */
function StartButton({ board }: { board: Board }) {
  const { route } = useLocation();
  const [busy, setBusy] = useState(false);
  async function start() {
    // The table's code arrives before the clock starts. And midnight may have passed meanwhile.
    await import("../play/GamePage");
    const mayHaveEnded = Date.parse(board.ends_at) - serverNow() < NEAR_MIDNIGHT_MS;
    const latest = mayHaveEnded ? await fetchBoard(board) : board;
    if (latest.is_today !== board.is_today) {
      expire();
      return toast(t`This board's day has just ended. A new board is open.`);
    }
    const params = { path: { date: board.date, variant: board.variant } };
    const game = await unwrap(api.POST("/api/v1/daily/{date}/{variant}/play", { params }));
    route(tableOf(game));
  }
  async function press() {
    setBusy(true);
    await attempt(start);
    setBusy(false);
  }
  return (
    <Button kind="primary" icon="play" large busy={busy} onClick={press}>
      {board.is_today ? t({ message: "Start", context: "verb" }) : t`Play this board`}
    </Button>
  );
}

/** A closed board is an ordinary deal, which anyone may play any number of times. */
function OrdinaryButton({ board, code }: { board: Board; code: string }) {
  const { deal, busy } = useDealer();
  return (
    <Button
      kind={board.me ? "plain" : "primary"}
      large={!board.me}
      icon={board.me ? "restart" : "play"}
      busy={busy}
      onClick={() => deal({ variant: board.variant, deal: code })}
    >
      {board.me ? t`Play again` : t`Play this board`}
    </Button>
  );
}

const DAY_MS = 86_400_000;

/** Yesterday's, unless players further west are still on it. */
async function lastClosedBefore({ date, variant }: BoardName): Promise<Board | null> {
  const params = { path: { date, variant } };
  const { previous } = await unwrap(api.GET("/api/v1/daily/{date}/{variant}/adjacent", { params }));
  const board = previous ? await fetchBoard({ date: previous, variant }) : null;
  return !board || board.deal ? board : lastClosedBefore(board);
}

/** Something to play before today's board. A guest, who cannot play that, is offered the last. */
function Practice({ board }: { board: Board }) {
  const isGuest = me.value?.username === null;
  const past = useQuery(async () => (isGuest ? lastClosedBefore(board) : null), [isGuest]).data;
  const { deal, busy } = useDealer();
  const code = past?.deal;
  if (!code) {
    return (
      <LinkButton kind="quiet" icon="shuffle" href={`/play/${board.variant}`}>
        {t`Play a shuffle first`}
      </LinkButton>
    );
  }
  const isYesterday = Date.parse(board.date) - Date.parse(past.date) === DAY_MS;
  return (
    <Button icon="play" busy={busy} onClick={() => deal({ variant: board.variant, deal: code })}>
      {isYesterday
        ? t`Play yesterday's board`
        : t`Play the board of ${{ date: dayDate(past.date) }}`}
    </Button>
  );
}

const REFRESH_MS = 30_000;

function Unplayed({ board }: { board: Board }) {
  if (!board.day_begun) {
    return (
      <p>{t`This date has not begun in your time zone. You can play this board when it does.`}</p>
    );
  }
  return (
    <>
      {board.voided && (
        <Notice>{t`This board was cancelled. You can play it, but no win is ranked.`}</Notice>
      )}
      {board.revealed && (
        <Notice>{t`You have seen this deal as staff, so your win is not ranked.`}</Notice>
      )}
      {board.is_today ? (
        <Terms />
      ) : (
        <p class="soft">
          {t`This board's day is over. You can still play it. A win is not ranked, and does not count for your streak.`}
        </p>
      )}
      <div class="start-actions">
        <WithMe>
          {({ username }) => {
            if (username) return <StartButton board={board} />;
            if (board.deal) return <OrdinaryButton board={board} code={board.deal} />;
            return <AuthButtons signUp={t`Sign up to play`} />;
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
      <h2>{isOver ? t`Your result` : t`You have not finished this game`}</h2>
      {/* It comes first, since the clock may be running and the screen may be short. */}
      {!isOver && (
        <LinkButton kind="primary" icon="play" large href={`/game/${entry.game}`}>
          {t`Continue`}
        </LinkButton>
      )}
      {!isOver && !entry.reason && (
        <p class="soft">
          {clockWords(entry)}{" "}
          {t({
            message: `Win it before its deadline: ${{ when: localMoment(board.closes_at) }}.`,
            comment: "It is the game. when is a weekday and a time.",
          })}
        </p>
      )}
      <Outcome entry={entry} />
      <div class="actions">
        {entry.won && (
          <ShareButton kind="primary" board={board} entry={entry} streak={today?.streak} />
        )}
        {isOver && (
          <LinkButton icon="review" href={`/game/${entry.game}/review`}>
            {t({ message: "Review", comment: "A button that opens the coach's review of a game." })}
          </LinkButton>
        )}
        {!entry.won && entry.furthest > 0 && <ShareButton board={board} entry={entry} />}
        {board.deal && <OrdinaryButton board={board} code={board.deal} />}
      </div>
    </>
  );
}

function NextSteps({ board, today }: { board: Board; today?: Today }) {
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
            title={t`Play today's board`}
            note={longDate(current.date)}
          />
        )}
        {board.me?.won && (
          <Row
            href={nextPuzzleLink(board.variant)}
            icon="hint"
            title={t`Solve a puzzle`}
            note={t`Find the best move`}
          />
        )}
        {rivals.map(({ name, href, words }) => (
          <Row key={href} href={href} icon="users" title={name} note={words} />
        ))}
        <Row
          href={boardLink(board, "leaderboard")}
          icon="trophy"
          title={t`Leaderboard`}
          note={
            seesResults() && canWatch(board, board.me) ? t`With replays of the wins` : undefined
          }
        />
        {canWatch(board, board.me) && (
          <Row
            href={boardLink(board, "solution")}
            icon="hint"
            title={t`Watch a solution`}
            note={t`One way to win this board`}
          />
        )}
        <Row
          href={`/learn/${board.variant}`}
          icon="book"
          title={t`How to play ${{ game: shortName(board.variant) }}`}
        />
      </Rows>
    </div>
  );
}

function eyebrowOf({ day_begun, is_today, date }: Board): string {
  if (!day_begun) return t`A future board`;
  return is_today ? t`Today's board` : t`A past board, ${{ year: date.slice(0, 4) }}`;
}

function Start({ board }: { board: Board }) {
  const today = useToday().data;
  return (
    <>
      <div class="start under-sky">
        <Sky>
          <BoardBanner board={board} eyebrow={eyebrowOf(board)} />
        </Sky>
        <div class="panel stack">
          {board.is_today && !board.me && <SaveStreak streak={today?.streak} />}
          {board.me ? <Played board={board} today={today} /> : <Unplayed board={board} />}
          {board.day_begun && !board.is_today && (
            <OpenBoardNote board={board} hasWon={board.me?.won} />
          )}
        </div>
      </div>
      {board.me && <Comparison board={board} entry={board.me} />}
      <NextSteps board={board} today={today} />
    </>
  );
}

export default function StartPage(name: BoardName) {
  const { route } = useLocation();
  const query = useQuery(() => fetchBoard(name), [], { everyMs: REFRESH_MS });
  const board = query.data;
  useTitle(board ? `${shortName(board.variant)}, ${shortDate(board.date)}` : t`Daily board`);
  useEffect(() => {
    // An address that said "today" would name another board tomorrow.
    if (board && board.date !== name.date) route(boardLink(board), true);
    if (board && !board.me) import("../play/GamePage").catch(() => {});
  }, [board?.date]);
  return (
    <div class="stack narrow">
      {!board && <h1 class="visually-hidden">{t`Daily board`}</h1>}
      <Await query={query} missing={t`There is no such board`}>
        {(loaded) => <Start key={loaded.is_today} board={loaded} />}
      </Await>
    </div>
  );
}
