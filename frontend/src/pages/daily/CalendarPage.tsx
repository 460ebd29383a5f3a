import { api, type Schemas, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { ALL_VARIANTS, type Variant } from "../../rules/variants";
import { usualAmong } from "../../session/preferences";
import { capitalised, formatDuration, plural } from "../../ui/format";
import { Icon, type IconName } from "../../ui/Icon";
import { AuthButtons } from "../../ui/Members";
import { Figures, PageHead } from "../../ui/Page";
import { Await } from "../../ui/States";
import { boardLink, useToday } from "../common/boards";
import { addDays, longDate, monthName, weekday } from "../common/dates";
import { gradeName, VariantChoice } from "../common/deals";
import { Stepper, useSearch } from "../common/lists";
import { HowFarBar, Medal } from "../common/players";
import { Countdown } from "./BoardBanner";
import { countsForStreak } from "./sharing";

type Board = Schemas["CalendarBoard"];

/** Each has an icon, so that none depends on colour. The first three keep a streak. */
const MARKS = {
  ranked: { icon: "check", words: "Won" },
  kept: { icon: "flame", words: "Won, not ranked" },
  other: { icon: "cards", words: "Another board won" },
  won: { icon: "flag", words: "Won late, not part of a streak" },
  begun: { icon: "clock", words: "Not won" },
  disqualified: { icon: "warning", words: "Disqualified" },
  voided: { icon: "close", words: "Cancelled" },
} satisfies Record<string, { icon: IconName; words: string }>;

type Mark = keyof typeof MARKS;

/** What the calendar shows for `board`, given all the boards of its day. */
export function markOf(board: Board, ofDay: Board[]): Mark | undefined {
  const entry = board.me;
  if (board.voided) return "voided";
  if (entry?.state === "ranked") return "ranked";
  if (countsForStreak(entry)) return "kept";
  if (entry?.state === "disqualified") return "disqualified";
  if (entry?.won || board.won_after_close) return "won";
  if (ofDay.some((other) => countsForStreak(other.me))) return "other";
  return entry ? "begun" : undefined;
}

const WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

function Day({ board, mark, isToday }: { board: Board; mark?: Mark; isToday: boolean }) {
  const time = board.me?.elapsed_ms && mark !== "other" ? formatDuration(board.me.elapsed_ms) : "";
  const howFar = mark === "begun" ? `${board.me?.furthest}%` : "";
  const grade = board.grade && gradeName(board.grade);
  const label = [
    longDate(board.date),
    board.title,
    grade,
    mark ? MARKS[mark].words : "Not played",
    time || howFar,
  ];
  const words = label.filter(Boolean).join(", ");
  return (
    <a
      href={boardLink(board)}
      data-mark={mark}
      aria-current={isToday ? "date" : undefined}
      title={words}
    >
      <span class="visually-hidden">{words}</span>
      <b aria-hidden="true">{Number(board.date.slice(8))}</b>
      {howFar ? <i aria-hidden="true">{howFar}</i> : mark && <Icon name={MARKS[mark].icon} />}
      <small class={mark ? undefined : "soft"} aria-hidden="true">
        {time || grade}
      </small>
    </a>
  );
}

function Month({ calendar, variant }: { calendar: Schemas["Calendar"]; variant?: Variant }) {
  const first = `${calendar.month}-01`;
  const dates = Array.from({ length: 31 }, (_, index) => addDays(first, index)).filter((date) =>
    date.startsWith(calendar.month),
  );
  const days = calendar.days.flatMap(({ boards }) =>
    boards
      .filter((board) => board.variant === variant)
      .map((board) => ({ board, mark: markOf(board, boards) })),
  );
  return (
    <div class="month figures">
      <div class="month-grid soft" aria-hidden="true">
        {WEEKDAYS.map((day) => (
          <span key={day}>{day}</span>
        ))}
      </div>
      <ol class="month-grid">
        {dates.map((date, index) => {
          const day = days.find(({ board }) => board.date === date);
          return (
            <li
              key={date}
              style={index ? undefined : { gridColumnStart: String(weekday(date) + 1) }}
              aria-hidden={!day}
            >
              {day ? <Day {...day} isToday={date === calendar.today} /> : index + 1}
            </li>
          );
        })}
      </ol>
      <p class="row soft month-key" aria-hidden="true">
        {Object.entries(MARKS).map(
          ([mark, { icon, words }]) =>
            days.some((day) => day.mark === mark) && (
              <span key={mark} data-mark={mark}>
                {mark === "begun" ? (
                  `${words}: how far it got`
                ) : (
                  <>
                    <Icon name={icon} /> {words}
                  </>
                )}
              </span>
            ),
        )}
      </p>
    </div>
  );
}

/** The month's medal so far, and what the next one takes. */
function MedalPanel({ calendar }: { calendar: Schemas["Calendar"] }) {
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

type Props = { calendar: Schemas["Calendar"] };

function Boards({ calendar }: Props) {
  const [search, change] = useSearch();
  const { month, today, first_day, days } = calendar;
  const variants = ALL_VARIANTS.filter((variant) =>
    days.some(({ boards }) => boards.some((board) => board.variant === variant)),
  );
  const variant = variants.find((one) => one === search.variant) ?? usualAmong(variants);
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
        {variant
          ? "You can play any past board. A win is then marked as won late."
          : "This month has no boards."}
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
        {streak?.won_today ? "You have won today. " : ""}Your streak is the number of days in a row
        on which you won a daily board. Wins with help count too.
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
            <Boards calendar={calendar} />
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
