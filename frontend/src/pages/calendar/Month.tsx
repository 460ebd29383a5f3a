import type { Schemas } from "../../api/client";
import type { Variant } from "../../rules/variants";
import { formatDuration } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { addDays, longDate, weekday } from "../common/dates";
import { gradeName } from "../common/deals";
import { boardLink } from "../daily/boards";
import { type Board, MARKS, type Mark, markOf } from "./marks";
import "./Month.css";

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

export function Month({ calendar, variant }: { calendar: Schemas["Calendar"]; variant?: Variant }) {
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
