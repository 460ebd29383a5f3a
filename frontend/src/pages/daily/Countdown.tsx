import { useEffect, useState } from "preact/hooks";
import { formatDuration } from "../../ui/format";
import { localTime } from "../common/dates";
import type { Today } from "./boards";

/** The time to the next board. Calls `onEnd` when the day is over. */
export function Countdown({ today, onEnd }: { today: Today; onEnd: () => void }) {
  const [, redraw] = useState(0);
  useEffect(() => {
    const ticks = setInterval(() => redraw(performance.now()), 1000);
    const end = setTimeout(onEnd, today.deadline - performance.now());
    return () => {
      clearInterval(ticks);
      clearTimeout(end);
    };
  }, [today]);
  return (
    <span>
      Next board in{" "}
      <strong class="figures" role="timer">
        {formatDuration(today.deadline - performance.now())}
      </strong>
      , at {localTime(today.ends_at)}
    </span>
  );
}
