import { useLocation } from "preact-iso";
import { api, type Schemas, unwrap } from "../../api/client";
import { isCutOff } from "../../api/connection";
import { useQuery } from "../../api/useQuery";
import { isVariant, shortName } from "../../rules/variants";
import { Await } from "../../ui/Await";
import { LinkButton } from "../../ui/Button";
import { plural } from "../../ui/format";
import { ResultsOnly } from "../../ui/Members";
import { PageHead } from "../../ui/PageHead";
import { Empty, Notice } from "../../ui/States";
import { dayDate, localTime, longDate } from "../common/dates";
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
import { Ranking } from "../people/Ranking";
import { ReportButton } from "../reports/ReportButton";
import { type BoardName, boardLink, canWatch, replayLink, type Streak, useToday } from "./boards";
import { Histogram } from "./Histogram";
import { EntryBadge, Outcome, Percentile } from "./Outcome";
import { ShareButton } from "./ShareButton";
import { Turnout } from "./Turnout";
import { useLeaderboard, WIN_COLUMNS, WINS_A_PAGE } from "./wins";
import "./LeaderboardPage.css";

type Props = { sheet: Schemas["Leaderboard"] };

/** Up to this many wins, a board asks for company instead of drawing a histogram. */
const FEW = 2;

function Mine({ sheet, streak, league }: Props & { streak?: Streak | null; league?: string }) {
  const { board, count, histogram, me: entry } = sheet;
  const isPlaying = entry?.state === "playing";
  return (
    <section class="panel stack leaderboard-mine" aria-label="Your result">
      {entry && <Outcome entry={entry} inLeague={Boolean(league)} />}
      {count > FEW && <Histogram bars={histogram} myTime={entry?.rank ? entry.elapsed_ms : null} />}
      {entry && <Percentile entry={entry} />}
      {!entry && <p class="soft">You haven't played this board.</p>}
      {isPlaying && <p class="soft">Your game is still in play.</p>}
      {entry?.won ? (
        <ShareButton kind="primary" board={board} entry={entry} streak={streak} league={league} />
      ) : (
        <LinkButton
          kind="primary"
          icon="play"
          href={isPlaying ? `/game/${entry.game}` : boardLink(board)}
        >
          {isPlaying ? "Continue" : "Play the board"}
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
      <div class="spread">
        <h2>{count ? plural(count, "ranked win") : "Ranked wins"}</h2>

        <span class={board.closed || stale ? "badge" : "badge good"}>
          {board.closed ? "Final" : stale ? "Not updating" : "Live"}
        </span>
      </div>
      {board.voided && <Notice>This board was voided, so it has no ranking.</Notice>}
      {count + neighbours.length > 0 ? (
        <Ranking
          label="Ranked wins"
          columns={WIN_COLUMNS}
          rows={results}
          neighbours={neighbours}
          replayLink={linkTo}
        />
      ) : (
        <Empty
          icon="crown"
          title={board.is_today && !board.voided ? "First place is open" : "No ranked wins"}
        >
          <p class="soft">This board is proved winnable.</p>
        </Empty>
      )}
      {assisted.results.length > 0 && (
        <>
          <div>
            <h3>{plural(assisted.count, "assisted win")}</h3>
            <p class="soft small">Won with hints, so listed apart.</p>
          </div>
          <Ranking
            label="Assisted wins"
            columns={WIN_COLUMNS}
            rows={assisted.results}
            replayLink={linkTo}
          />
        </>
      )}
      <Pager count={Math.max(count, assisted.count)} size={WINS_A_PAGE} />
      {mayWatch ? (
        <LinkButton icon="hint" href={boardLink(board, "solution")}>
          Watch the solver's line
        </LinkButton>
      ) : (
        <p class="soft small">
          Replays open when you win, or when the board closes, at {localTime(board.closes_at)}.
        </p>
      )}
      <ReportButton
        names={[...results, ...neighbours, ...assisted.results].map(({ username }) => username)}
        board={board}
      />
    </section>
  );
}

function Beside({ sheet }: Props) {
  const { board, count, recent } = sheet;
  return (
    <div class="stack">
      <Turnout sheet={sheet} />
      {count <= FEW && (
        <section class="panel stack">
          <h2>Better with rivals</h2>
          <p class="soft">Send this board to a friend, or compare times every day in a league.</p>
          <div class="actions">
            <ShareButton board={board} />
            <LinkButton icon="users" href="/leagues">
              Leagues
            </LinkButton>
          </div>
        </section>
      )}
      {recent.length > 0 && (
        <section class="panel stack">
          <h2>Your recent boards</h2>
          <Rows>
            {recent.map((earlier) => (
              <Row
                key={earlier.date}
                href={boardLink(earlier, "leaderboard")}
                title={dayDate(earlier.date)}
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

function Leaderboard(name: BoardName) {
  const { route } = useLocation();
  const [search] = useSearch();
  const query = useLeaderboard(name, search.league, pageNumber(search));
  const today = useToday().data;
  const { variant } = name;
  const date = query.data?.board.date ?? name.date;
  const go = (to: BoardName) =>
    route(boardLink(to, "leaderboard") + (search.league ? `?league=${search.league}` : ""));
  const params = { path: name };
  const { data: adjacent } = useQuery(
    () => unwrap(api.GET("/api/v1/daily/{date}/{variant}/adjacent", { params })),
    [],
  );
  const step = (to?: string | null) => (to ? () => go({ date: to, variant }) : undefined);
  const leagueName = useLeagues().find(({ id }) => id === search.league)?.name;
  const league = search.league && (leagueName ?? "my league");
  return (
    <div class="stack">
      <PageHead
        eyebrow={isVariant(variant) ? `${shortName(variant)} leaderboard` : "Leaderboard"}
        title={longDate(date)}
      >
        <Stepper unit="day" onPrevious={step(adjacent?.previous)} onNext={step(adjacent?.next)} />
      </PageHead>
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
      <Await query={query} missing="There is no such leaderboard">
        {(sheet) => (
          <div class="stack columns leaderboard">
            <Wins sheet={sheet} stale={Boolean(query.error) || isCutOff.value} />
            <Mine sheet={sheet} streak={today?.streak} league={league} />
            <Beside sheet={sheet} />
          </div>
        )}
      </Await>
    </div>
  );
}

export default function LeaderboardPage(name: BoardName) {
  return (
    <ResultsOnly heading="Leaderboard" what="the leaderboard">
      <Leaderboard {...name} />
    </ResultsOnly>
  );
}
