import { plural, t } from "@lingui/core/macro";
import { api, type Schemas, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { ALL_VARIANTS, type Variant } from "../../rules/variants";
import { usualAmong } from "../../session/preferences";
import { formatDuration, formatPercent } from "../../ui/format";
import { Icon, type IconName } from "../../ui/Icon";
import { AuthButtons } from "../../ui/Members";
import { Figures, PageHead } from "../../ui/Page";
import { Await } from "../../ui/States";
import { boardLink, useToday } from "../common/boards";
import { addDays, asHeading, longDate, monthName, weekday, weekdayName } from "../common/dates";
import { gradeName, VariantChoice } from "../common/deals";
import { Stepper, useSearch } from "../common/lists";
import { HowFarBar, Medal } from "../common/players";
import { Countdown } from "./BoardBanner";
import { countsForStreak } from "./sharing";

type Board = Schemas["CalendarBoard"];

/** Each has an icon, so that none depends on colour. The first three keep a streak. */
const MARKS = {
  ranked: { icon: "check", words: t`Won` },
  kept: { icon: "flame", words: t`Won, not ranked` },
  other: {
    icon: "cards",
    words: t({
      message: "Another board won",
      comment: "On that day, the player won another game's daily board.",
    }),
  },
  won: { icon: "flag", words: t`Won late, not part of a streak` },
  begun: { icon: "clock", words: t`Not won` },
  disqualified: { icon: "warning", words: t`Disqualified` },
  voided: { icon: "close", words: t`Cancelled` },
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

const A_MONDAY = "2024-01-01";
const WEEKDAYS = Array.from({ length: 7 }, (_, day) =>
  weekdayName(addDays(A_MONDAY, day), "short"),
);

function Day({ board, mark, isToday }: { board: Board; mark?: Mark; isToday: boolean }) {
  const time = board.me?.elapsed_ms && mark !== "other" ? formatDuration(board.me.elapsed_ms) : "";
  const howFar = mark === "begun" ? formatPercent(board.me?.furthest ?? 0) : "";
  const grade = board.grade && gradeName(board.grade);
  const label = [
    longDate(board.date),
    board.title,
    grade,
    mark ? MARKS[mark].words : t`Not played`,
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
                  t({
                    message: "Not won: how far it got",
                    comment: "The calendar's key to a percentage.",
                  })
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

const MEDALS = { bronze: t`Bronze medal`, silver: t`Silver medal`, gold: t`Gold medal` };

/** The month's medal so far, and what the next one takes. */
function MedalPanel({ calendar }: { calendar: Schemas["Calendar"] }) {
  const { won, medal_days, month, today } = calendar;
  if (!won || month > today) return null;
  const { bronze = 0, silver = 0, gold = 0 } = medal_days;
  const next = [bronze, silver, gold].find((days) => days > won.days_won);
  const name = monthName(`${month}-01`);
  return (
    <section class="panel stack">
      <div class="medal-note">
        <Medal metal={won.medal} />
        <div>
          <h2>{won.medal ? MEDALS[won.medal] : t`No medal`}</h2>
          <p class="soft">
            {t({
              message: plural(
                { days: won.days_won },
                {
                  one: `# day won in ${{ month: name }}`,
                  other: `# days won in ${{ month: name }}`,
                },
              ),
              comment: "month is in the nominative, such as December 2026.",
            })}
          </p>
        </div>
      </div>
      {next && today.startsWith(month) && <HowFarBar value={(100 * won.days_won) / next} />}
      <p class="soft small">
        {t`Days won in one month: ${bronze} for bronze, ${silver} for silver, ${gold} for gold.`}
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
        <h2 aria-live="polite">{asHeading(monthName(first))}</h2>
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
          ? t`You can play any past board. A win is then marked as won late.`
          : t`This month has no boards.`}
      </p>
    </section>
  );
}

function StreakPanel({ calendar }: Props) {
  const today = useToday();
  const { streak } = calendar;
  return (
    <section class="panel stack">
      <h2>{t`Your streak`}</h2>
      {streak && (
        <Figures
          items={[
            [
              t({
                message: plural({ days: streak.current }, { one: "Day", other: "Days in a row" }),
                comment: "A label under the number.",
              }),
              streak.current,
            ],
            [t`Best streak`, streak.best],
          ]}
        />
      )}
      <p class="soft">
        {streak?.won_today && `${t`You have won today.`} `}
        {t`Your streak is the number of days in a row on which you won a daily board. Wins with help count too.`}
      </p>
      {!streak && <AuthButtons signUp={t`Start a streak`} />}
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
      <PageHead title={t`Calendar`} />
      <Await query={query} missing={t`There is no such month`}>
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
