import { plural, t } from "@lingui/core/macro";
import { connection, isCutOff } from "../../api/connection";
import type { Query } from "../../api/useQuery";
import { MiniTable } from "../../cards/MiniTable";
import { OFFLINE_DEALS } from "../../offline/storage";
import { ALL_VARIANTS, shortName, VARIANTS } from "../../rules/variants";
import { seesResults } from "../../session/me";
import { hasPlayed, usualAmong, usualVariant } from "../../session/preferences";
import { site } from "../../session/site";
import { recall } from "../../session/storage";
import { LinkButton } from "../../ui/Button";
import { formatDuration, rankLabel } from "../../ui/format";
import { Fold } from "../../ui/forms";
import { Icon } from "../../ui/Icon";
import { Sky, useTitle } from "../../ui/Page";
import { Empty, ErrorState, Loading } from "../../ui/States";
import { type Board, boardLink, type Streak, type Today, useToday } from "../common/boards";
import { Row, Rows } from "../common/lists";
import { BoardBanner, Countdown } from "../daily/BoardBanner";
import { SaveStreak } from "../daily/Deadlines";
import { clockWords, EntryBadge, StreakBadge } from "../daily/Outcome";
import { ShareButton } from "../daily/sharing";
import { TodaySummary } from "../leagues/TodaySummary";
import { RaceOffer } from "../races/RaceButtons";
import { Unfinished } from "./Unfinished";

const shuffleLink = () => `/play/${usualVariant()}`;

/** What a first visit shows: what the site is, and one button. */
function Welcome() {
  return (
    <Sky>
      <div class="first-visit">
        <div class="stack">
          <h1>{t`Yukon solitaire`}</h1>
          <p>
            {t`A card game for one player. All the cards are on the table, and you can move any card that is face up.`}
          </p>
          <LinkButton kind="primary" icon="play" large href={shuffleLink()}>
            {t({ message: "Play", context: "verb" })}
          </LinkButton>
          <p class="soft small">
            {t`It is free, and you need no account.`} <a href="/learn">{t`How to play`}</a>
          </p>
        </div>
        <div class="game-picture" aria-hidden="true">
          <MiniTable piles={VARIANTS[usualVariant()].tile} />
        </div>
      </div>
    </Sky>
  );
}

/** The board to offer: one in play, else one not yet played, and the player's own game first. */
function nextBoard(boards: Board[]): Board | undefined {
  const open = boards.filter(({ voided }) => !voided);
  const playing = open.filter(({ me }) => me?.state === "playing");
  const unplayed = open.filter(({ me }) => !me);
  const best = [playing, unplayed, open].find((some) => some.length) ?? boards;
  const variant = usualAmong(best.map((board) => board.variant));
  return best.find((board) => board.variant === variant);
}

function lead({ me: entry, voided }: Board, streak: Streak | null): string {
  const time = formatDuration(entry?.elapsed_ms ?? 0);
  const won = entry?.won ? `${t`You won in ${time}.`} ` : "";
  if (voided) return won + t`This board was cancelled. It has no leaderboard and ends no streak.`;
  if (entry?.state === "disqualified") return t`Your game was disqualified.`;
  if (entry?.won) {
    if (!entry.rank) return won + (entry.reason ?? "");
    const place = rankLabel(entry.rank);
    return (
      won +
      (entry.listed
        ? t({ message: `You are ${place}.`, comment: "place is a rank, such as #3." })
        : t({ message: `You would be ${place}.`, comment: "place is a rank, such as #3." }))
    );
  }
  if (entry) return `${t`You have not finished this game.`} ${clockWords(entry)}`;
  if (streak?.won_today) return t`You have won a board today. You can also play this one.`;
  if (streak?.current) {
    const days = streak.current + 1;
    return plural(days, {
      one: "Win today to make it # day in a row.",
      other: "Win today to make it # days in a row.",
    });
  }
  return t`Everyone gets the same cards today. This board can be won.`;
}

function Actions({ board, streak }: { board: Board; streak: Streak | null }) {
  const entry = board.me;
  // The board needs a login, so a guest is also offered cards at once.
  const isGuest = streak === null;
  if (entry?.won || entry?.state === "disqualified") {
    return (
      <div class="row hero-actions">
        <LinkButton kind="primary" icon="shuffle" href={shuffleLink()}>
          {t`Play a shuffle`}
        </LinkButton>
        {entry.won && <ShareButton board={board} entry={entry} streak={streak} />}
      </div>
    );
  }
  return (
    <div class="row hero-actions">
      <LinkButton
        kind="primary"
        icon="play"
        href={entry ? `/game/${entry.game}` : boardLink(board)}
      >
        {entry ? t`Continue` : t`Play the board`}
      </LinkButton>
      {isGuest && <LinkButton href={shuffleLink()}>{t`Play a shuffle`}</LinkButton>}
    </div>
  );
}

/** While the site is out of reach, what can still be played comes first. */
function NoBoard({ error, onRetry }: { error: unknown; onRetry: () => void }) {
  const waits = <p class="soft">{t`Today's board will appear when the site can be reached.`}</p>;
  if (isCutOff.value && recall(OFFLINE_DEALS)) {
    return (
      <Empty icon="cards" title={t`You can play offline`}>
        <LinkButton kind="primary" icon="play" href={shuffleLink()}>
          {t`Play a shuffle`}
        </LinkButton>
        {waits}
      </Empty>
    );
  }
  if (connection.value === "offline") {
    return (
      <Empty icon="offline" title={t`You are offline`}>
        {waits}
      </Empty>
    );
  }
  return <ErrorState title={t`The daily board didn't load`} error={error} onRetry={onRetry} />;
}

function Hero({ today, board }: { today: Query<Today>; board?: Board }) {
  const { data, error, reload } = today;
  if (!data || !board) {
    return (
      <Sky>
        <div class="hero">
          <h1 class="visually-hidden">{t`Today's board`}</h1>
          {error ? <NoBoard error={error} onRetry={reload} /> : <Loading />}
        </div>
      </Sky>
    );
  }
  return (
    <Sky>
      <div class="hero">
        <BoardBanner board={board} eyebrow={t`Daily board`} />
        {data.streak?.rescue ? (
          <>
            <SaveStreak streak={data.streak} />
            <LinkButton href={boardLink(board)}>{t`Today's board`}</LinkButton>
          </>
        ) : (
          <>
            <div class="row">
              <p class="soft">{lead(board, data.streak)}</p>
              <StreakBadge streak={data.streak} />
            </div>
            <Actions board={board} streak={data.streak} />
          </>
        )}
        <div class="hero-facts soft small">
          <p>
            <Icon name="clock" />
            <Countdown today={data} />
          </p>
          {seesResults() && (
            <p>
              <Icon name="users" />
              <a href={boardLink(board, "leaderboard")}>
                {board.started
                  ? t`${plural({ players: board.started }, { one: "# player", other: "# players" })} so far, ${plural({ wins: board.won }, { one: "# win", other: "# wins" })}`
                  : t`Nobody has started it yet`}
              </a>
            </p>
          )}
        </div>
      </div>
    </Sky>
  );
}

/** The player's own game. The others are folded away, so that one more takes no room. */
function Shuffles() {
  const usual = usualVariant();
  return (
    <section class="panel stack">
      <h2 class="eyebrow">
        {t({ message: "Shuffle", comment: "A noun: a game on a new deal of your own." })}
      </h2>
      <a class="usual-game" href={shuffleLink()}>
        <div class="game-picture" aria-hidden="true">
          <MiniTable piles={VARIANTS[usual].tile} />
        </div>
        <span class="rows-text">
          <strong>{shortName(usual)}</strong>{" "}
          <span class="soft small">{t`Play with new cards, as often as you like.`}</span>
        </span>
        <Icon name="next" />
      </a>
      <OtherGames />
    </section>
  );
}

function OtherGames() {
  return (
    <Fold label={t`Other games`}>
      <Rows>
        {ALL_VARIANTS.filter((variant) => variant !== usualVariant()).map((variant) => (
          <Row
            key={variant}
            href={`/play/${variant}`}
            title={shortName(variant)}
            note={VARIANTS[variant].tagline}
          />
        ))}
        {!hasPlayed() && (
          <Row href="/races" title={t`Races`} note={t`Enter a code from a friend.`} />
        )}
      </Rows>
    </Fold>
  );
}

function BoardRows({ boards }: { boards: Board[] }) {
  return (
    <Rows>
      {boards.map((board) => (
        <Row
          key={board.variant}
          href={boardLink(board)}
          title={shortName(board.variant)}
          note={board.voided ? t`This board was cancelled.` : board.title}
        >
          {board.me ? <EntryBadge entry={board.me} /> : <span class="badge">{t`Not played`}</span>}
        </Row>
      ))}
    </Rows>
  );
}

function FirstVisit({ board }: { board?: Board }) {
  return (
    <>
      <Welcome />
      <div class="home-lists">
        <TodaySummary />
        <Unfinished />
        <section class="panel stack" aria-label={t`More to play`}>
          {board && (
            <Rows>
              <Row
                href={boardLink(board)}
                icon="calendar"
                title={t`Daily board`}
                note={t`Everyone gets the same cards each day.`}
              />
            </Rows>
          )}
          <OtherGames />
        </section>
      </div>
    </>
  );
}

function ReturnVisit({ today, board }: { today: Query<Today>; board?: Board }) {
  const others = today.data?.boards.filter((other) => other !== board) ?? [];
  const hasNoDailyBoards = today.data && !board;
  return (
    <>
      {hasNoDailyBoards ? <h1>{site.value.name}</h1> : <Hero today={today} board={board} />}
      <div class="home-lists">
        {others.length > 0 && (
          <section class="panel">
            <h2 class="eyebrow">
              {t({ message: "Also today", comment: "A heading over today's other daily boards." })}
            </h2>
            <BoardRows boards={others} />
          </section>
        )}
        <TodaySummary />
        <Unfinished offered={board?.me?.game} />
        <Shuffles />
      </div>
      <RaceOffer />
    </>
  );
}

export default function HomePage() {
  useTitle(t`Solitaire with a daily board`);
  const today = useToday();
  const boards = today.data?.boards ?? [];
  const board = nextBoard(boards);
  const isReturning = hasPlayed() || today.data?.streak?.best || boards.some(({ me }) => me);
  return (
    <div class="stack">
      {site.value.welcome && (
        <p class="soft welcome" dir="auto">
          {site.value.welcome}
        </p>
      )}
      {isReturning ? <ReturnVisit today={today} board={board} /> : <FirstVisit board={board} />}
    </div>
  );
}
