import type { Schemas } from "../../api/client";
import { me } from "../../session/me";
import { plural } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { Rows, useLeagues } from "../common/lists";
import { Avatar, HowFarBar, listNames } from "../common/players";
import {
  bestOf,
  type Day,
  gamesOf,
  inOrder,
  pointsOf,
  useDay,
  useLiveProgress,
  withProgress,
} from "./leagues";

/** Each costs a request and a topic. */
const MOST_LEAGUES = 3;
const FACES = 6;

function summary(day: Day): string {
  const played = inOrder(day).filter((member) => gamesOf(member).length);
  const most = Math.max(0, ...played.map(pointsOf));
  const leaders = played.filter((member) => pointsOf(member) === most).map((one) => one.username);
  if (!played.length) return "Nobody has played yet today";
  const count = `${played.length} of ${day.members.length} played`;
  if (!most) return count;
  if (leaders.length > 2) return `${count} · ${leaders.length} share the lead`;
  const names = leaders.map((name) => (name === me.value?.username ? "you" : name));
  const verb = names.length > 1 || leaders[0] === me.value?.username ? "lead" : "leads";
  return `${count} · ${listNames(names)} ${verb}`;
}

/** A league's day in one row of a `Rows`, live. */
function LeagueRow({ id, name, member_count }: Schemas["LeagueSummary"]) {
  const progress = useLiveProgress(id);
  const { data } = useDay(id);
  const day = data && withProgress(data, progress);
  return (
    <li>
      <a href={`/leagues/${id}`}>
        <span class="rows-text">
          <strong>{name}</strong>{" "}
          <span class="soft small">
            {day && member_count > 1 ? summary(day) : plural(member_count, "member")}
          </span>
          <span class="glance">
            {day &&
              inOrder(day)
                .slice(0, FACES)
                .map((member) => (
                  <span
                    key={member.username}
                    title={member.username}
                    class={bestOf(member) < 0 ? "absent" : undefined}
                  >
                    <Avatar name={member.username} />
                    <HowFarBar value={Math.max(0, bestOf(member))} />
                  </span>
                ))}
          </span>
        </span>
        <Icon name="next" />
      </a>
    </li>
  );
}

/** For the home page. A player who is in no league sees nothing. */
export function TodaySummary() {
  const leagues = useLeagues();
  if (!leagues.length) return null;
  return (
    <section class="panel">
      <div class="spread">
        <h2 class="eyebrow">Your leagues today</h2>
        {leagues.length > MOST_LEAGUES && (
          <a class="small" href="/leagues">
            All {leagues.length}
          </a>
        )}
      </div>
      <Rows>
        {[...leagues]
          .sort((a, b) => Number(b.member_count > 1) - Number(a.member_count > 1))
          .slice(0, MOST_LEAGUES)
          .map((league) => (
            <LeagueRow key={league.id} {...league} />
          ))}
      </Rows>
    </section>
  );
}
