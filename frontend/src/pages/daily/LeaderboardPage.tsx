import { plural, t } from "@lingui/core/macro";
import { useLocation } from "preact-iso";
import { api, type Schemas, unwrap } from "../../api/client";
import { isCutOff } from "../../api/connection";
import { useQuery } from "../../api/useQuery";
import { isVariant, shortName } from "../../rules/variants";
import { usualAmong } from "../../session/preferences";
import { LinkButton } from "../../ui/Button";
import { formatDuration, formatNumber, formatPercent } from "../../ui/format";
import { Choice } from "../../ui/forms";
import { ResultsOnly } from "../../ui/Members";
import { useTitle } from "../../ui/Page";
import { Await, Empty, Notice } from "../../ui/States";
import {
  type BoardName,
  boardLink,
  canWatch,
  replayLink,
  type Streak,
  type Today,
  useToday,
} from "../common/boards";
import { asHeading, dayDate, longDate } from "../common/dates";
import { VariantSelect } from "../common/deals";
import {
  LeagueFilter,
  Pager,
  pageNumber,
  Row,
  Rows,
  Stepper,
  useLeagues,
  useSearch,
} from "../common/lists";
import { HowFarBar } from "../common/players";
import { Ranking } from "../common/Ranking";
import { ReportButton } from "../reports/ReportButton";
import { OpenBoardNote } from "./Deadlines";
import { useLeaderboard, WIN_COLUMNS, WINS_A_PAGE } from "./leaderboards";
import { EntryBadge, Outcome, Percentile } from "./Outcome";
import { PointsLeaderboard } from "./Standings";
import { LeagueShareButton, ShareButton } from "./sharing";

type Bar = Schemas["Bar"];

function describe({ from_ms, to_ms, count }: Bar): string {
  const from = formatDuration(from_ms);
  const span =
    to_ms === null
      ? t({ message: `${from} or slower`, comment: "from is a winning time, such as 4:00." })
      : t({
          message: `${from} to ${{ to: formatDuration(to_ms) }}`,
          comment: "A range of winning times, such as 4:00 to 5:00.",
        });
  return `${span}: ${plural({ wins: count }, { one: "# win", other: "# wins" })}`;
}

/** How the winning times are spread, with the bar that holds `myTime` marked. */
function Histogram({ bars, myTime }: { bars: Bar[]; myTime?: number | null }) {
  const [first, last] = [bars[0], bars.at(-1)];
  if (!first || !last) return null;
  const tallest = Math.max(...bars.map((bar) => bar.count));
  // A player who stays off the board may lie outside every bar, and then gets the nearest.
  const mine =
    typeof myTime === "number"
      ? (bars.findLast((bar) => bar.from_ms <= myTime) ?? first)
      : undefined;
  return (
    <div class="histogram">
      <ol aria-label={t`Winning times`}>
        {bars.map((bar) => (
          <li key={bar.from_ms} class={bar === mine ? "mine" : undefined} title={describe(bar)}>
            <span class="visually-hidden">{describe(bar)}</span>
            {bar === mine && <b>{t`You`}</b>}
            <i style={{ height: `${(bar.count / tallest) * 4.5}rem` }} />
          </li>
        ))}
      </ol>
      <div class="spread soft figures" aria-hidden="true">
        <span>{formatDuration(first.from_ms)}</span>
        <span>{t`Winning times`}</span>
        <span>
          {last.to_ms === null ? `${formatDuration(last.from_ms)}+` : formatDuration(last.to_ms)}
        </span>
      </div>
    </div>
  );
}

/** How many started a board, and how many of them passed each mark. */
function Turnout({ sheet }: { sheet: Schemas["Leaderboard"] }) {
  const { started, turnout, count, assisted } = sheet;
  const unlisted = (turnout.at(-1)?.count ?? 0) - count - assisted.count;
  if (!started) return null;
  return (
    <section class="panel stack">
      <h2>
        {t({
          message: plural({ players: started }, { one: "# started", other: "# started" }),
          comment: "How many players started this board.",
        })}
      </h2>
      <dl class="turnout figures small">
        {turnout.map(({ how_far, count }) => (
          <div key={how_far}>
            <dt>
              {how_far === 100
                ? t({ message: "Won", context: "number of games" })
                : t`Reached ${{ percent: formatPercent(how_far) }}`}
            </dt>
            <dd>
              <HowFarBar value={(100 * count) / started} won={how_far === 100} />
              {formatNumber(count)}
            </dd>
          </div>
        ))}
      </dl>
      {unlisted > 0 && (
        <p class="soft small">
          {t`Wins that are private, late or being checked are not listed: ${{ count: formatNumber(unlisted) }}.`}
        </p>
      )}
    </section>
  );
}

type Props = { sheet: Schemas["Leaderboard"] };

/** Up to this many wins, the page offers to invite friends instead of drawing a histogram. */
const FEW = 2;

function Mine({ sheet, streak, league }: Props & { streak?: Streak | null; league?: string }) {
  const { board, count, histogram, me: entry } = sheet;
  const isPlaying = entry?.state === "playing";
  return (
    <section class="panel stack leaderboard-mine" aria-label={t`Your result`}>
      {entry && <Outcome entry={entry} inLeague={Boolean(league)} />}
      {count > FEW && <Histogram bars={histogram} myTime={entry?.rank ? entry.elapsed_ms : null} />}
      {entry && <Percentile entry={entry} />}
      {!entry && <p class="soft">{t`You haven't played this board.`}</p>}
      {isPlaying && <p class="soft">{t`You have not finished this game.`}</p>}
      {entry?.won && league ? (
        <LeagueShareButton board={board} entry={entry} streak={streak} league={league} />
      ) : entry?.won ? (
        <ShareButton kind="primary" board={board} entry={entry} streak={streak} />
      ) : (
        <LinkButton
          kind="primary"
          icon="play"
          href={isPlaying ? `/game/${entry.game}` : boardLink(board)}
        >
          {isPlaying ? t`Continue` : t`Play the board`}
        </LinkButton>
      )}
      {entry && !entry.won && entry.furthest > 0 && <ShareButton board={board} entry={entry} />}
    </section>
  );
}

function Wins({ sheet, stale }: Props & { stale: boolean }) {
  const { board, count, results, neighbours, assisted } = sheet;
  const mayWatch = canWatch(board, sheet.me);
  const linkTo = mayWatch ? (username: string) => replayLink(board, username) : undefined;
  return (
    <section class="panel stack leaderboard-wins">
      <div class="spread wrap">
        <h2>
          {count ? plural(count, { one: "# ranked win", other: "# ranked wins" }) : t`Ranked wins`}
        </h2>

        <span class={board.closed || stale ? "badge" : "badge good"}>
          {board.closed
            ? t({ message: "Final", comment: "A badge: the leaderboard can no longer change." })
            : stale
              ? t({
                  message: "Not updating",
                  comment: "A badge on a leaderboard, while there is no connection.",
                })
              : t({ message: "Not final", comment: "A badge: the leaderboard can still change." })}
        </span>
      </div>
      {board.voided && <Notice>{t`This board was cancelled, so no win on it is ranked.`}</Notice>}
      {count + neighbours.length > 0 ? (
        <Ranking
          label={t`Ranked wins`}
          columns={WIN_COLUMNS}
          rows={results}
          neighbours={neighbours}
          replayLink={linkTo}
        />
      ) : (
        <Empty
          icon="crown"
          title={!board.closed && !board.voided ? t`No ranked win yet` : t`No ranked wins`}
        >
          <p class="soft">{t`This board can be won.`}</p>
        </Empty>
      )}
      {assisted.results.length > 0 && (
        <>
          <div>
            <h3>{t`Wins with help: ${{ count: formatNumber(assisted.count) }}`}</h3>
            <p class="soft small">{t`These players had help, so they are not ranked.`}</p>
          </div>
          <Ranking
            label={t`Wins with help`}
            columns={WIN_COLUMNS}
            rows={assisted.results}
            replayLink={linkTo}
          />
        </>
      )}
      <Pager count={Math.max(count, assisted.count)} size={WINS_A_PAGE} />
      {mayWatch && (
        <LinkButton icon="hint" href={boardLink(board, "solution")}>
          {t`Watch a solution`}
        </LinkButton>
      )}
      <OpenBoardNote board={board} hasWon={sheet.me?.won} />
      <ReportButton
        names={[...results, ...neighbours, ...assisted.results].map(({ username }) => username)}
        board={board}
      />
    </section>
  );
}

function SidePanels({ sheet }: Props) {
  const { board, count, recent } = sheet;
  return (
    <div class="stack">
      <Turnout sheet={sheet} />
      {count <= FEW && (
        <section class="panel stack">
          <h2>{t`Play with friends`}</h2>
          <p class="soft">{t`Send this board to a friend, or compare times every day in a league.`}</p>
          <div class="actions">
            <ShareButton board={board} />
            <LinkButton icon="users" href="/leagues">
              {t`Leagues`}
            </LinkButton>
          </div>
        </section>
      )}
      {recent.length > 0 && (
        <section class="panel stack">
          <h2>{t`Your recent boards`}</h2>
          <Rows>
            {recent.map((earlier) => (
              <Row
                key={earlier.date}
                href={boardLink(earlier, "leaderboard")}
                title={asHeading(dayDate(earlier.date))}
              >
                <EntryBadge entry={earlier} />
              </Row>
            ))}
          </Rows>
        </section>
      )}
    </div>
  );
}

function DayLeaderboard({ name, today }: { name: BoardName; today?: Today }) {
  const { route } = useLocation();
  const [search] = useSearch();
  const query = useLeaderboard(name, search.league, pageNumber(search));
  const { variant } = name;
  const date = query.data?.board.date ?? name.date;
  const go = (to: BoardName) =>
    route(boardLink(to, "leaderboard") + (search.league ? `?league=${search.league}` : ""));
  const params = { path: name };
  const { data: adjacent } = useQuery(
    () => unwrap(api.GET("/api/v1/daily/{date}/{variant}/adjacent", { params })),
    [name.date, variant],
  );
  const step = (to?: string | null) => (to ? () => go({ date: to, variant }) : undefined);
  const leagueName = useLeagues().find(({ id }) => id === search.league)?.name;
  const league =
    search.league &&
    (leagueName ??
      t({ message: "my league", comment: "Stands for a league's name in “{place} in {league}”." }));
  return (
    <>
      <div class="filters">
        {today && isVariant(variant) && (
          <VariantSelect
            variants={today.boards.map((board) => board.variant)}
            value={variant}
            onChange={(chosen) => go({ date, variant: chosen })}
          />
        )}
        <LeagueFilter />
      </div>
      <div class="spread">
        <h2>{longDate(date)}</h2>
        <Stepper unit="day" onPrevious={step(adjacent?.previous)} onNext={step(adjacent?.next)} />
      </div>
      <Await query={query} missing={t`There is no such leaderboard`}>
        {(sheet) => (
          <div class="stack columns leaderboard">
            <Wins sheet={sheet} stale={Boolean(query.error) || isCutOff.value} />
            <Mine sheet={sheet} streak={today?.streak} league={league} />
            <SidePanels sheet={sheet} />
          </div>
        )}
      </Await>
    </>
  );
}

const LONG_PERIODS = [
  { value: "week", label: t`Week` },
  { value: "month", label: t`Month` },
  { value: "all", label: t`All time` },
] as const;

function Leaderboard({ date, variant }: Partial<BoardName>) {
  const { path, route } = useLocation();
  const [search, change] = useSearch();
  const today = useToday();
  const named = date && variant ? { date, variant } : undefined;
  const asked = LONG_PERIODS.find(({ value }) => value === search.period)?.value;
  const period = named ? "day" : (asked ?? (path === "/standings" ? "week" : "day"));
  const isToday = !date || date === "today" || date === (today.data?.date ?? date);
  const game = variant && isVariant(variant) && shortName(variant);
  useTitle(date && game ? `${longDate(date)} · ${game} · ${t`Leaderboard`}` : t`Leaderboard`);

  function choose(chosen: string) {
    const wanted = chosen === "day" ? undefined : chosen;
    if (path === "/leaderboard") return change({ period: wanted, date: undefined });
    const kept = { period: wanted, variant: variant ?? search.variant, league: search.league };
    const query = new URLSearchParams();
    for (const [key, value] of Object.entries(kept)) if (value) query.set(key, value);
    route(`/leaderboard?${query}`);
  }

  function todaysBoard(data: Today) {
    const variants = data.boards.map((board) => board.variant);
    const shown = variants.find((one) => one === search.variant) ?? usualAmong(variants);
    if (!shown) return <Empty icon="trophy" title={t`There is no daily board today`} />;
    return <DayLeaderboard name={{ date: data.date, variant: shown }} today={data} />;
  }

  return (
    <div class="stack">
      <h1 class="leaderboard-title">{t`Leaderboard`}</h1>
      <Choice
        label={t`Period`}
        hideLabel
        options={[{ value: "day", label: isToday ? t`Today` : t`Day` }, ...LONG_PERIODS]}
        value={period}
        onChange={choose}
      />
      {named ? (
        <DayLeaderboard name={named} today={today.data} />
      ) : (
        <Await query={today}>
          {(data) =>
            period === "day" ? (
              todaysBoard(data)
            ) : (
              <PointsLeaderboard period={period} today={data} />
            )
          }
        </Await>
      )}
    </div>
  );
}

/** One page for every period. An address that names a board opens on that board's day. */
export default function LeaderboardPage(name: Partial<BoardName>) {
  return (
    <ResultsOnly heading={t`Leaderboard`} title={t`Log in to see the leaderboard`}>
      <Leaderboard {...name} />
    </ResultsOnly>
  );
}
