import { PlayingCard } from "../../cards/PlayingCard";
import { fullName } from "../../rules/variants";
import { longDate } from "../common/dates";
import { FairMark, GradeBadge } from "../common/deals";
import type { Board } from "./boards";
import "./BoardBanner.css";

/** Decoration: never the board's own cards. */
const FANS = { kings: ["??", "KH", "KS"], other: ["??", "QH", "AS"] };

/** A board's date, game and grade, for the inside of a `Sky`. */
export function BoardBanner({ board, eyebrow }: { board: Board; eyebrow: string }) {
  const [weekday, ...date] = longDate(board.date).split(" ");
  return (
    <div class="banner">
      <p class="eyebrow">{eyebrow}</p>
      <h1>
        <span>{weekday}</span> {date.join(" ")}
      </h1>
      <div class="banner-fan" aria-hidden="true">
        {FANS[board.variant === "kings" ? "kings" : "other"].map((card) => (
          <PlayingCard key={card} card={card} />
        ))}
      </div>
      <p class="row banner-game">
        <strong>{fullName(board.variant)}</strong>
        <GradeBadge grade={board.grade} />
      </p>
      {board.title && <p class="banner-title">“{board.title}”</p>}
      <FairMark fair={board.fair} />
    </div>
  );
}
