import { plural, t } from "@lingui/core/macro";
import type { Schemas } from "../../api/client";
import { me } from "../../session/me";
import { formatNumber, isolate } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { Rows, useLeagues } from "../common/lists";
import { Avatar, HowFarBar } from "../common/players";
import {
  bestOf,
  type Day,
  gamesOf,
  inOrder,
  pointsOf,
  turnout,
  useDay,
  useLiveProgress,
  withProgress,
} from "./leagues";

/** Each costs a request and a topic. */
const MOST_LEAGUES = 3;
const FACES = 6;

function whoLeads(leaders: string[]): string {
  const count = leaders.length;
  if (count > 2) return plural(count, { one: "# shares the lead", other: "# share the lead" });
  const [name, other] = leaders.filter((one) => one !== me.value?.username).map(isolate);
  if (!name)
    return t({
      message: "you lead",
      comment: "Has the most points today. Follows: 3 of 8 played ·",
    });
  if (other) return t`${name} and ${other} lead`;
  return count > 1 ? t`you and ${name} lead` : t`${name} leads`;
}

function summary(day: Day): string {
  const played = inOrder(day).filter((member) => gamesOf(member).length);
  const most = Math.max(0, ...played.map(pointsOf));
  const leaders = played.filter((member) => pointsOf(member) === most).map((one) => one.username);
  if (!played.length) return t`Nobody has played yet today`;
  const count = turnout(day);
  return most ? `${count} · ${whoLeads(leaders)}` : count;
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
            {day && member_count > 1
              ? summary(day)
              : plural({ members: member_count }, { one: "# member", other: "# members" })}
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
        <h2 class="eyebrow">{t`Your leagues today`}</h2>
        {leagues.length > MOST_LEAGUES && (
          <a class="small" href="/leagues">
            {t({
              message: `All ${{ count: formatNumber(leagues.length) }}`,
              comment: "A link to all of the player's leagues.",
            })}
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
