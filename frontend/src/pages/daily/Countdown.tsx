import { useEffect, useState } from "preact/hooks";
import { serverNow } from "../../session/day";
import { formatDuration } from "../../ui/format";
import { localTime } from "../common/dates";
import type { Today } from "./boards";

/** The time to the next board. */
export function Countdown({ today }: { today: Today }) {
  const [, redraw] = useState(0);
  useEffect(() => {
    const ticks = setInterval(() => redraw(Date.now()), 1000);
    return () => clearInterval(ticks);
  }, []);
  return (
    <span>
      Next board in{" "}
      <strong class="figures" role="timer">
        {formatDuration(Date.parse(today.ends_at) - serverNow())}
      </strong>
      , at {localTime(today.ends_at)}
    </span>
  );
}
