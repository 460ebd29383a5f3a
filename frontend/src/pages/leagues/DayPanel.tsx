import { briefName, shortName } from "../../rules/variants";
import { me } from "../../session/me";
import { LinkButton } from "../../ui/Button";
import { addDays, longDate } from "../common/dates";
import { Stepper } from "../common/Stepper";
import { useSearch } from "../common/useSearch";
import { boardLink } from "../daily/boards";
import type { Day, League } from "./live";
import { MemberRow } from "./MemberRow";
import { gamesOf, inOrder } from "./results";
import { useShortList } from "./useShortList";

/** Leads to the first of today's boards that the player has yet to win, if one earns points. */
function PlayButton({ day }: { day: Day }) {
  const own = day.members.find(({ username }) => username === me.value?.username);
  const stateOn = (variant: string) => own?.boards[variant]?.state;
  const board = day.boards.find(
    ({ variant, counts }) => counts && ["absent", "playing"].includes(stateOn(variant) ?? ""),
  );
  if (!board?.is_today) return null;
  const hasWon = own && gamesOf(own).some((game) => game.won);
  return (
    <LinkButton kind={hasWon ? "plain" : "primary"} icon="play" href={boardLink(board)}>
      {stateOn(board.variant) === "playing" ? "Continue" : "Play"} {shortName(board.variant)}
    </LinkButton>
  );
}

export function DayPanel({ league, day, isStale }: { league: League; day: Day; isStale: boolean }) {
  const { id } = league;
  const [, change] = useSearch();
  const { date, today, boards, members } = day;
  const [shown, more] = useShortList(inOrder(day));
  const played = members.filter((member) => gamesOf(member).length).length;
  const hasEarlier = boards.length > 0 || league.members.some((one) => one.joined_at < date);
  const go = (to: string) => () => change({ day: to === today ? undefined : to });
  return (
    <section class="panel stack" aria-label="The day's games">
      <div class="spread">
        <div>
          <p class="eyebrow">
            {date === today && "Today · "}
            {boards.length ? `${played} of ${members.length} played` : "No board"}
            {isStale && " · Not updating"}
          </p>
          <h2>{longDate(date)}</h2>
        </div>
        <Stepper
          unit="day"
          onPrevious={hasEarlier ? go(addDays(date, -1)) : undefined}
          onNext={date < today ? go(addDays(date, 1)) : undefined}
        />
      </div>
      {boards.length > 0 && (
        <>
          <PlayButton day={day} />
          <ul class="members">
            {shown.map((member) => (
              <MemberRow key={member.username} id={id} day={day} member={member} />
            ))}
          </ul>
          {more}
          <p class="row small">
            {boards.map((board) => (
              <a key={board.variant} href={`${boardLink(board, "leaderboard")}?league=${id}`}>
                {briefName(board.variant)} leaderboard
              </a>
            ))}
          </p>
        </>
      )}
    </section>
  );
}
