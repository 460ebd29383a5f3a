import { ph, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useEffect, useState } from "preact/hooks";
import { PlayingCard } from "../../cards/PlayingCard";
import { locale } from "../../language/i18n";
import { shortName } from "../../rules/variants";
import { serverNow } from "../../session/site";
import { formatDuration } from "../../ui/format";
import type { Board, Today } from "../common/boards";
import { asHeading, localTime, weekdayName } from "../common/dates";
import { FairMark, GradeBadge } from "../common/deals";

/** Decoration: never the board's own cards. */
const FANS = { kings: ["??", "KH", "KS"], other: ["??", "QH", "AS"] };

/** A board's date, game and grade, for the inside of a `Sky`. */
export function BoardBanner({ board, eyebrow }: { board: Board; eyebrow: string }) {
  const day = new Date(board.date).toLocaleDateString(locale, {
    day: "numeric",
    month: "long",
    timeZone: "UTC",
  });
  return (
    <div class="banner">
      <p class="eyebrow">{eyebrow}</p>
      <h1>
        <span>{asHeading(weekdayName(board.date))}</span> {day}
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
      {board.title && (
        <p class="banner-title">
          {t({
            message: `“${{ title: board.title }}”`,
            comment: "A board's title, in this language's quotation marks.",
          })}
        </p>
      )}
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
      <Trans comment="duration counts down, such as 4:07:30. time is a time of day.">
        Next board in{" "}
        <strong class="figures" role="timer">
          {ph({ duration: formatDuration(left) })}
        </strong>
        , at {ph({ time: localTime(today.ends_at) })}
      </Trans>
    </span>
  );
}
