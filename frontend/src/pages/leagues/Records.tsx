import { useState } from "preact/hooks";
import { api, type Schemas, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { Await } from "../../ui/Await";
import { plural } from "../../ui/format";
import { shortDate } from "../common/dates";
import { Stepper } from "../common/Stepper";
import { Avatar } from "../people/Avatar";
import { listNames, PlayerName } from "../people/PlayerName";
import { Cup } from "../people/Trophy";
import type { League } from "./live";
import { useShortList } from "./useShortList";
import "./Records.css";

const WEEKS_A_PAGE = 4;
const NAMES_SHOWN = 3;

/** Changes with whatever rescores past weeks, so that a new result need not load them again. */
function scoredBy({ scoring, variant, members }: League): string {
  return String([scoring, variant, ...members.map(({ username }) => username)]);
}

function useChampions(league: League, page: number) {
  const params = { path: { id: league.id }, query: { page } };
  return useQuery(
    () => unwrap(api.GET("/api/v1/leagues/{id}/champions", { params })),
    [scoredBy(league), page],
  );
}

function championNames({ champions }: Schemas["Title"]): string {
  return listNames(champions.slice(0, NAMES_SHOWN), champions.length - NAMES_SHOWN);
}

export function Champions({ league }: { league: League }) {
  const [page, setPage] = useState(1);
  const query = useChampions(league, page);
  const count = query.data?.count ?? 0;
  return (
    <section class="panel stack">
      <div class="spread">
        <h2>Champions</h2>
        {count > WEEKS_A_PAGE && (
          <Stepper
            unit="champions"
            onPrevious={page * WEEKS_A_PAGE < count ? () => setPage(page + 1) : undefined}
            onNext={page > 1 ? () => setPage(page - 1) : undefined}
          />
        )}
      </div>
      <Await query={query}>
        {({ results }) => (
          <ul class="titles">
            {results.map((title) => (
              <li key={title.first_day} class={title.points ? undefined : "vacant"}>
                <Cup />
                <div>
                  <strong>{championNames(title) || "Nobody scored"}</strong>
                  <p class="soft small">
                    Week of {shortDate(title.first_day)}
                    {title.points > 0 && ` · ${plural(title.points, "point")}`}
                  </p>
                </div>
              </li>
            ))}
            {count === 0 && (
              <li class="vacant">
                <Cup />
                <p class="soft">The first cup goes to whoever leads when Sunday's boards close.</p>
              </li>
            )}
          </ul>
        )}
      </Await>
    </section>
  );
}

function Rivalry({ league, record }: { league: League; record: Schemas["Rivalry"] }) {
  const { username, won, drawn, lost } = record;
  const member = league.members.find((one) => one.username === username);
  return (
    <li>
      <Avatar name={username} />
      <div>
        <div class="spread wrap">
          <PlayerName name={username} hasProfile={member?.has_profile} />
          <span class="small figures">
            {won} won, {drawn > 0 && `${drawn} drawn, `}
            {lost} lost
          </span>
        </div>
        <div class="rivalry-bar" aria-hidden="true">
          <i style={{ flexGrow: won }} />
          <i style={{ flexGrow: drawn }} />
          <i style={{ flexGrow: lost }} />
        </div>
      </div>
    </li>
  );
}

/** `wins` counts the wins on show, since only a new one can settle a board before it closes. */
export function HeadToHead({ league, wins }: { league: League; wins: number }) {
  const params = { path: { id: league.id } };
  const query = useQuery(
    () => unwrap(api.GET("/api/v1/leagues/{id}/head-to-head", { params })),
    [scoredBy(league), wins],
  );
  const [records, more] = useShortList(query.data?.results ?? []);
  return (
    <section class="panel stack">
      <h2>Head to head</h2>
      <Await query={query}>
        {({ days }) => (
          <>
            <p class="soft small">
              You against each member, on the boards of the last {days} days that you both played.
              {records.length === 0 && " There are none yet."}
            </p>
            {records.length > 0 && (
              <ul class="rivalries">
                {records.map((record) => (
                  <Rivalry key={record.username} league={league} record={record} />
                ))}
              </ul>
            )}
            {more}
          </>
        )}
      </Await>
    </section>
  );
}
