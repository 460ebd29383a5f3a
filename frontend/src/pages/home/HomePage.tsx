import { useState } from "preact/hooks";
import { connection, isCutOff } from "../../api/connection";
import type { Query } from "../../api/useQuery";
import { MiniTable } from "../../cards/MiniTable";
import { OFFLINE_DEALS } from "../../offline/storage";
import { ALL_VARIANTS, briefName, shortName, VARIANTS, type Variant } from "../../rules/variants";
import { preferences, setPreference } from "../../session/preferences";
import { site } from "../../session/site";
import { recall } from "../../session/storage";
import { LinkButton } from "../../ui/Button";
import { formatDuration, formatNumber, listOf, plural } from "../../ui/format";
import { Choice, Switch } from "../../ui/forms";
import { Icon } from "../../ui/Icon";
import { Sky, useTitle } from "../../ui/Page";
import { Empty, ErrorState, Loading } from "../../ui/States";
import { type Board, boardLink, type Streak, type Today, useToday } from "../common/boards";
import { FAIR_NAME, GRADE_OPTIONS, type Grade, GradeBadge } from "../common/deals";
import { Row, Rows } from "../common/lists";
import { BoardBanner, Countdown } from "../daily/BoardBanner";
import { clockWords, EntryBadge, STATE_NAMES, StreakBadge } from "../daily/Outcome";
import { ShareButton } from "../daily/sharing";
import { TodaySummary } from "../leagues/TodaySummary";
import { RaceOffer } from "../races/RaceButtons";
import { Unfinished } from "./Unfinished";

function lead({ me: entry, voided }: Board, streak: Streak | null): string {
  const won = entry?.won ? `You won in ${formatDuration(entry.elapsed_ms ?? 0)}. ` : "";
  if (voided) return `${won}This board was voided, so it has no ranking and breaks no streak.`;
  if (entry?.state === "disqualified") return "Your game was disqualified.";
  if (entry?.won) {
    if (!entry.rank) return `${won}${STATE_NAMES[entry.state]}.`;
    return `${won}You ${entry.listed ? "are" : "would be"} #${formatNumber(entry.rank)}.`;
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

/** While the site is out of reach, what can still be played comes first. */
function NoBoard({ error, onRetry }: { error: unknown; onRetry: () => void }) {
  const waits = <p class="soft">Today's board will appear when the site can be reached.</p>;
  if (isCutOff.value && recall(OFFLINE_DEALS)) {
    return (
      <Empty icon="cards" title="Play a shuffle offline">
        <LinkButton kind="primary" icon="play" href="/play/kings">
          Quick game
        </LinkButton>
        {waits}
      </Empty>
    );
  }
  if (connection.value === "offline") {
    return (
      <Empty icon="offline" title="You are offline">
        {waits}
      </Empty>
    );
  }
  return <ErrorState title="The daily board didn't load" error={error} onRetry={onRetry} />;
}

/** Today's leading board. */
function Hero({ today }: { today: Query<Today> }) {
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
              {board.started
                ? `${plural(board.started, "player")} so far, ${plural(board.won, "win")}`
                : "Nobody has started it yet"}
            </a>
          </p>
        </div>
      </div>
    </Sky>
  );
}

const GRADED = ALL_VARIANTS.filter((variant) => VARIANTS[variant].hides_cards);

function Shuffles() {
  const [grade, setGrade] = useState<Grade | "">("");
  const { winnable } = preferences.value;
  const link = (variant: Variant) =>
    winnable && grade && GRADED.includes(variant)
      ? `/play/${variant}?grade=${grade}`
      : `/play/${variant}`;
  return (
    <section class="stack shuffles">
      <div class="spread">
        <h2>Deal a shuffle</h2>
        <a href="/learn">How to play</a>
      </div>
      <div class="shuffle-tiles">
        {ALL_VARIANTS.map((variant) => (
          <a key={variant} class="shuffle-tile" href={link(variant)}>
            <div class="shuffle-felt">
              <MiniTable piles={VARIANTS[variant].tile} />
            </div>
            <h3>{shortName(variant)}</h3>
            <p class="soft small">{VARIANTS[variant].tagline}</p>
          </a>
        ))}
      </div>
      <div class="panel shuffle-options">
        <Switch
          label="Winnable deals"
          hint={winnable ? "Every deal is proved winnable." : "Plain shuffles: some can't be won."}
          checked={winnable}
          onChange={(on) => setPreference("winnable", on)}
        />
        {winnable && (
          <Choice<Grade | "">
            label={`Grade, for ${listOf(GRADED.map(briefName))}`}
            options={GRADE_OPTIONS}
            value={grade}
            onChange={setGrade}
          />
        )}
      </div>
    </section>
  );
}

function OtherBoard({ board }: { board: Board }) {
  const note = board.fair ? `${FAIR_NAME}. Keeps a streak too` : "Keeps a streak too";
  return (
    <Row
      href={boardLink(board)}
      title={shortName(board.variant)}
      note={board.voided ? "Voided, so it has no ranking" : board.title || note}
    >
      {board.me ? <EntryBadge entry={board.me} /> : <GradeBadge grade={board.grade} />}
    </Row>
  );
}

export default function HomePage() {
  useTitle("Solitaire with a daily board");
  const today = useToday();
  const [leading, ...others] = today.data?.boards ?? [];
  const hasNoDailyBoards = today.data && !leading;
  return (
    <div class="stack">
      {site.value.welcome && (
        <p class="soft welcome" dir="auto">
          {site.value.welcome}
        </p>
      )}
      {hasNoDailyBoards ? <h1>{site.value.name}</h1> : <Hero today={today} />}
      <div class="home-lists">
        <TodaySummary />
        <Unfinished offered={leading?.me?.game} />
        {others.length > 0 && (
          <section class="panel">
            <h2 class="eyebrow">Also today</h2>
            <Rows>
              {others.map((board) => (
                <OtherBoard key={board.variant} board={board} />
              ))}
            </Rows>
          </section>
        )}
      </div>
      <Shuffles />
      <RaceOffer />
    </div>
  );
}
