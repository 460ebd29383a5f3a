import { api, type Schemas, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { ALL_VARIANTS } from "../../rules/variants";
import { Await } from "../../ui/Await";
import { AuthButtons } from "../../ui/Members";
import { PageHead } from "../../ui/PageHead";
import { addDays, monthName } from "../common/dates";
import { VariantChoice } from "../common/deals";
import { Figures } from "../common/Figures";
import { Stepper, useSearch } from "../common/lists";
import { useToday } from "../daily/boards";
import { Countdown } from "../daily/Countdown";
import { MedalPanel } from "./MedalPanel";
import { Month } from "./Month";

type Props = { calendar: Schemas["Calendar"] };

function Archive({ calendar }: Props) {
  const [search, change] = useSearch();
  const { month, today, first_day, days } = calendar;
  const variants = ALL_VARIANTS.filter((variant) =>
    days.some(({ boards }) => boards.some((board) => board.variant === variant)),
  );
  const variant = variants.find((one) => one === search.variant) ?? variants[0];
  const first = `${month}-01`;
  const go = (offset: number) => () => change({ month: addDays(first, offset).slice(0, 7) });
  return (
    <section class="panel stack">
      <div class="spread">
        <h2 aria-live="polite">{monthName(first)}</h2>
        <Stepper
          unit="month"
          onPrevious={first > first_day ? go(-1) : undefined}
          onNext={month < today.slice(0, 7) ? go(31) : undefined}
        />
      </div>
      {variant && (
        <VariantChoice
          variants={variants}
          value={variant}
          onChange={(chosen) => change({ variant: chosen })}
        />
      )}
      <Month calendar={calendar} variant={variant} />
      <p class="soft small">
        {variant ? "Any past board can be played, unranked." : "This month has no boards."}
      </p>
    </section>
  );
}

function StreakPanel({ calendar }: Props) {
  const today = useToday();
  const { streak } = calendar;
  return (
    <section class="panel stack">
      <h2>Your streak</h2>
      {streak && (
        <Figures
          items={[
            [streak.current === 1 ? "Day" : "Days in a row", streak.current],
            ["Your best", streak.best],
          ]}
        />
      )}
      <p class="soft">
        {streak?.won_today ? "Today is won. " : ""}A win on any of a day's boards keeps a streak
        going, even with hints.
      </p>
      {!streak && <AuthButtons signUp="Start a streak" />}
      {today.data && (
        <p class="small">
          <Countdown today={today.data} />
        </p>
      )}
    </section>
  );
}

export default function CalendarPage() {
  const [{ month }] = useSearch();
  const query = useQuery(
    () => unwrap(api.GET("/api/v1/calendar", { params: { query: { month } } })),
    [month],
  );
  return (
    <div class="stack">
      <PageHead title="Calendar" />
      <Await query={query} missing="There is no such month">
        {(calendar) => (
          <div class="stack columns">
            <Archive calendar={calendar} />
            <div class="stack">
              <StreakPanel calendar={calendar} />
              <MedalPanel calendar={calendar} />
            </div>
          </div>
        )}
      </Await>
    </div>
  );
}
