import { Await } from "../../ui/Await";
import { LinkButton } from "../../ui/Button";
import { longDate } from "../common/dates";
import { Ranking } from "../common/Ranking";
import { useSearch } from "../common/useSearch";
import { VariantChoice } from "../common/variants";
import { type Board, boardLink, useToday } from "../daily/boards";
import { useLeaderboard, WIN_COLUMNS } from "../daily/wins";
import { POINTS_COLUMNS, useStandings } from "../standings/points";

type Props = { league: string; board: Board };

function TodaysTimes({ league, board }: Props) {
  const query = useLeaderboard(board, league);
  return (
    <section class="panel stack">
      <div class="spread wrap">
        <h2>{longDate(board.date)}</h2>
        <a href={`${boardLink(board, "leaderboard")}?league=${league}`}>Leaderboard</a>
      </div>
      <Await query={query}>
        {({ count, results, neighbours }) =>
          count ? (
            <Ranking
              label="Today's times"
              columns={WIN_COLUMNS}
              rows={results}
              neighbours={neighbours}
            />
          ) : (
            <p class="soft">Nobody in the league has a ranked win on this board yet.</p>
          )
        }
      </Await>
      {!board.me?.won && (
        <LinkButton kind="primary" icon="play" href={boardLink(board)}>
          Play the board
        </LinkButton>
      )}
    </section>
  );
}

function WeeksPoints({ league, board: { variant } }: Props) {
  const query = useStandings({ league, variant });
  return (
    <section class="panel stack">
      <div class="spread wrap">
        <h2>This week</h2>
        <a href={`/standings?league=${league}&variant=${variant}`}>All standings</a>
      </div>
      <Await query={query}>
        {({ count, results, neighbours }) =>
          count ? (
            <Ranking
              label="This week's points"
              columns={POINTS_COLUMNS}
              rows={results}
              neighbours={neighbours}
            />
          ) : (
            <p class="soft">No points yet. The first ranked win takes the lead.</p>
          )
        }
      </Await>
    </section>
  );
}

/** Today's leaderboard and this week's standings, narrowed to a league. */
export function Results({ league }: { league: string }) {
  const [search, change] = useSearch();
  const today = useToday();
  return (
    <div class="stack">
      <Await query={today}>
        {({ boards }) => {
          const board = boards.find(({ variant }) => variant === search.variant) ?? boards[0];
          return (
            board && (
              <>
                <VariantChoice
                  variants={boards.map(({ variant }) => variant)}
                  value={board.variant}
                  onChange={(variant) => change({ variant })}
                />
                <TodaysTimes league={league} board={board} />
                <WeeksPoints league={league} board={board} />
              </>
            )
          );
        }}
      </Await>
    </div>
  );
}
