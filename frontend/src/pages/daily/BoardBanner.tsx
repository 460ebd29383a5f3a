import { useEffect, useState } from "preact/hooks";
import { PlayingCard } from "../../cards/PlayingCard";
import { shortName } from "../../rules/variants";
import { serverNow } from "../../session/site";
import { formatDuration } from "../../ui/format";
import type { Board, Today } from "../common/boards";
import { localTime, longDate } from "../common/dates";
import { FairMark, GradeBadge } from "../common/deals";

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
        <strong>{shortName(board.variant)}</strong>
        <GradeBadge grade={board.grade} />
      </p>
      {board.title && <p class="banner-title">“{board.title}”</p>}
      <FairMark fair={board.fair} />
    </div>
  );
}

/** The milliseconds until a moment, by the server's clock. It redraws each second. */
export function useTimeLeft(moment: string): number {
  const [, redraw] = useState(0);
  useEffect(() => {
    const ticks = setInterval(() => redraw(Date.now()), 1000);
    return () => clearInterval(ticks);
  }, []);
  return Date.parse(moment) - serverNow();
}

/** The time to the next board. */
export function Countdown({ today }: { today: Today }) {
  const left = useTimeLeft(today.ends_at);
  return (
    <span>
      Next board in{" "}
      <strong class="figures" role="timer">
        {formatDuration(left)}
      </strong>
      , at {localTime(today.ends_at)}
    </span>
  );
}
