import type { Schemas } from "../../api/client";
import type { Variant } from "../../rules/variants";
import { formatDuration } from "../../ui/format";
import { Icon, type IconName } from "../../ui/Icon";
import { addDays, longDate, weekday } from "../common/dates";
import { boardLink } from "../daily/boards";
import "./Month.css";

type Board = Schemas["CalendarBoard"];

const WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

/** Each has an icon, so that none depends on colour. */
const MARKS = {
  ranked: { icon: "check", words: "Ranked win" },
  won: { icon: "flag", words: "Other win" },
  begun: { icon: "clock", words: "Not won" },
  voided: { icon: "close", words: "Voided" },
} satisfies Record<string, { icon: IconName; words: string }>;

function markOf({ me: entry, voided }: Board): keyof typeof MARKS | undefined {
  if (voided) return "voided";
  if (!entry) return undefined;
  if (entry.state === "ranked") return "ranked";
  return entry.won && entry.state !== "disqualified" ? "won" : "begun";
}

function Day({ board, isToday }: { board: Board; isToday: boolean }) {
  const mark = markOf(board);
  const time = board.me?.elapsed_ms ? formatDuration(board.me.elapsed_ms) : "";
  const label = [
    longDate(board.date),
    board.title,
    board.grade,
    mark ? MARKS[mark].words : "Not played",
    time,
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
      {mark && <Icon name={MARKS[mark].icon} />}
      <small class={mark ? undefined : "soft"} aria-hidden="true">
        {time || board.grade}
      </small>
    </a>
  );
}

export function Month({ calendar, variant }: { calendar: Schemas["Calendar"]; variant?: Variant }) {
  const first = `${calendar.month}-01`;
  const dates = Array.from({ length: 31 }, (_, index) => addDays(first, index)).filter((date) =>
    date.startsWith(calendar.month),
  );
  const boards = calendar.days
    .flatMap((day) => day.boards)
    .filter((board) => board.variant === variant);
  return (
    <div class="month figures">
      <div class="month-grid soft" aria-hidden="true">
        {WEEKDAYS.map((day) => (
          <span key={day}>{day}</span>
        ))}
      </div>
      <ol class="month-grid">
        {dates.map((date, index) => {
          const board = boards.find((one) => one.date === date);
          return (
            <li
              key={date}
              style={index ? undefined : { gridColumnStart: String(weekday(date) + 1) }}
              aria-hidden={!board}
            >
              {board ? <Day board={board} isToday={date === calendar.today} /> : index + 1}
            </li>
          );
        })}
      </ol>
      <p class="row soft month-key" aria-hidden="true">
        {Object.entries(MARKS).map(
          ([mark, { icon, words }]) =>
            (mark !== "voided" || boards.some((board) => board.voided)) && (
              <span key={mark} data-mark={mark}>
                <Icon name={icon} /> {words}
              </span>
            ),
        )}
      </p>
    </div>
  );
}
