import { api, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { useTitle } from "../../ui/useTitle";
import { GameRow } from "../common/GameRow";
import { GradeBadge } from "../common/GradeBadge";
import { Row, Rows } from "../common/Rows";
import { shortName } from "../common/variants";
import { type Board, boardLink, useToday } from "../daily/boards";
import { EntryBadge } from "../daily/Outcome";
import { Hero } from "./Hero";
import { Shuffles } from "./Shuffles";
import "./HomePage.css";

const UNFINISHED_SHOWN = 2;

function OtherBoard({ board }: { board: Board }) {
  return (
    <Row
      href={boardLink(board)}
      title={shortName(board.variant)}
      note={board.title || "Keeps a streak too"}
    >
      {board.me ? <EntryBadge entry={board.me} /> : <GradeBadge grade={board.grade} />}
    </Row>
  );
}

export default function HomePage() {
  useTitle("Solitaire with a daily board");
  const today = useToday();
  const query = { status: "playing", page_size: 6 } as const;
  const games = useQuery(() => unwrap(api.GET("/api/v1/games", { params: { query } })), []);

  const [leading, ...others] = today.data?.boards ?? [];
  const unfinished = (games.data?.results ?? [])
    .filter((game) => game.id !== leading?.me?.game)
    .slice(0, UNFINISHED_SHOWN);
  const hasNoDailyBoards = today.data && !leading;
  return (
    <div class="stack">
      {hasNoDailyBoards ? <h1>Yukon solitaire</h1> : <Hero today={today} />}
      <div class="home-lists">
        {unfinished.length > 0 && (
          <section class="panel">
            <h2 class="eyebrow">Unfinished</h2>
            <Rows>
              {unfinished.map((game) => (
                <GameRow key={game.id} game={game} />
              ))}
            </Rows>
          </section>
        )}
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
    </div>
  );
}
