import { shortName } from "../../rules/variants";
import { site } from "../../session/site";
import { useTitle } from "../../ui/useTitle";
import { FAIR_NAME, GradeBadge } from "../common/deals";
import { Row, Rows } from "../common/lists";
import { type Board, boardLink, useToday } from "../daily/boards";
import { EntryBadge } from "../daily/Outcome";
import { TodaySummary } from "../leagues/TodaySummary";
import { RaceOffer } from "../race/RaceButtons";
import { Hero } from "./Hero";
import { Shuffles } from "./Shuffles";
import { Unfinished } from "./Unfinished";
import "./HomePage.css";

function OtherBoard({ board }: { board: Board }) {
  return (
    <Row
      href={boardLink(board)}
      title={shortName(board.variant)}
      note={board.title || (board.fair ? `${FAIR_NAME}. Keeps a streak too` : "Keeps a streak too")}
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
