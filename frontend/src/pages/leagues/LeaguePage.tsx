import { api, unwrap } from "../../api/client";
import { isCutOff } from "../../api/connection";
import { refresh } from "../../api/refresh";
import { useQuery } from "../../api/useQuery";
import { briefName } from "../../rules/variants";
import { me } from "../../session/me";
import { MembersOnly } from "../../ui/Members";
import { PageHead } from "../../ui/Page";
import { Await } from "../../ui/States";
import { useToday } from "../common/boards";
import { useSearch } from "../common/lists";
import { LeagueRaceButton } from "../races/RaceButtons";
import { DayPanel } from "./DayPanel";
import {
  changesTo,
  gamesOf,
  type League,
  type LiveProgress,
  SCORINGS,
  useDay,
  useLiveProgress,
  withProgress,
} from "./leagues";
import { Invitation, type LeagueProps, Members } from "./Members";
import { Champions, HeadToHead, WeekPanel } from "./WeekPanel";

function kindOf({ scoring, variant }: League): string {
  return `${SCORINGS[scoring].name} scoring${variant ? ` · ${briefName(variant)} only` : ""}`;
}

function Panels({
  progress,
  today,
  ...props
}: LeagueProps & { progress: LiveProgress; today: string }) {
  const { league } = props;
  const [search] = useSearch();
  const day = useDay(league.id, search.day ?? today);
  const wins = day.data?.members.flatMap(gamesOf).filter((game) => game.won).length;
  const isStale = Boolean(day.error) || isCutOff.value;
  const isAlone = league.member_count === 1;
  return (
    <div class="stack columns">
      <div class="stack">
        {isAlone && <Invitation {...props} />}
        <Await query={day} missing="There is no such day">
          {(sheet) => (
            <DayPanel league={league} day={withProgress(sheet, progress)} isStale={isStale} />
          )}
        </Await>
        <WeekPanel league={league} progress={progress} today={today} />
      </div>
      <div class="stack">
        {!isAlone && (
          <>
            <Champions league={league} />
            {wins !== undefined && <HeadToHead league={league} wins={wins} />}
            <Invitation {...props} />
          </>
        )}
        <Members {...props} />
      </div>
    </div>
  );
}

export default function LeaguePage({ id }: { id: string }) {
  const username = me.value?.username;
  const progress = useLiveProgress(id, Boolean(username));
  const query = useQuery(
    async () =>
      username ? unwrap(api.GET("/api/v1/leagues/{id}", { params: { path: { id } } })) : undefined,
    [username],
    { topics: [changesTo(id)] },
  );
  const today = useToday();
  const known = query.data;
  return (
    <div class="stack">
      <PageHead eyebrow={known ? kindOf(known) : "Private league"} title={known?.name ?? "League"}>
        {known && <LeagueRaceButton id={id} />}
      </PageHead>
      <MembersOnly icon="lock" title="Members only" reason="Log in to see this league.">
        {() => (
          <Await query={query} missing="You are not in this league">
            {(league) => (
              <Await query={today}>
                {({ date }) => (
                  <Panels
                    today={date}
                    league={league}
                    progress={progress}
                    onChange={() => refresh(changesTo(id))}
                  />
                )}
              </Await>
            )}
          </Await>
        )}
      </MembersOnly>
    </div>
  );
}
