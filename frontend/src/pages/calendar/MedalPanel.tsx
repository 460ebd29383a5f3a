import type { Schemas } from "../../api/client";
import { capitalised, plural } from "../../ui/format";
import { monthName } from "../common/dates";
import { HowFarBar } from "../people/HowFarBar";
import { Medal } from "../people/Trophy";
import "../profile/Honours.css";

/** The month's medal so far, and what the next one takes. */
export function MedalPanel({ calendar }: { calendar: Schemas["Calendar"] }) {
  const { won, medal_days, month, today } = calendar;
  if (!won || month > today) return null;
  const steps = Object.entries(medal_days);
  const next = steps.find(([, days]) => days > won.days_won);
  return (
    <section class="panel stack">
      <div class="medal-note">
        <Medal metal={won.medal} />
        <div>
          <h2>{won.medal ? `${capitalised(won.medal)} medal` : "No medal"}</h2>
          <p class="soft">
            {plural(won.days_won, "day")} won in {monthName(`${month}-01`)}
          </p>
        </div>
      </div>
      {next && today.startsWith(month) && <HowFarBar value={(100 * won.days_won) / next[1]} />}
      <p class="soft small">
        Days won in one month: {steps.map(([metal, days]) => `${days} for ${metal}`).join(", ")}.
      </p>
    </section>
  );
}
