import { t } from "@lingui/core/macro";
import { api, unwrap } from "../../api/client";
import { isCutOff } from "../../api/connection";
import { refresh } from "../../api/refresh";
import { useQuery } from "../../api/useQuery";
import { briefName } from "../../rules/variants";
import { me } from "../../session/me";
import { Choice } from "../../ui/forms";
import { MembersOnly } from "../../ui/Members";
import { PageHead } from "../../ui/Page";
import { Await } from "../../ui/States";
import { useToday } from "../common/boards";
import { Rows, useSearch } from "../common/lists";
import { LeagueRaceButton } from "../races/RaceButtons";
import { DayPanel, PlayingNow } from "./DayPanel";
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
import { DeadChat, Outlets, OutletsNote } from "./Outlets";
import { SeasonLink, SeasonPanel, Seasons } from "./SeasonPanel";
import { currentSeasons, type SeasonSummary, useSeasons } from "./seasons";
import { FEW_MEMBERS } from "./useShortList";
import { Champions, HeadToHead, WeekLeaders, WeekPanel } from "./WeekPanel";

const VIEWS = [
  {
    value: "leaders",
    label: t({ message: "Leaders", comment: "One of five tabs: keep it short." }),
  },
  { value: "day", label: t({ message: "Day", comment: "One of five tabs: keep it short." }) },
  { value: "week", label: t({ message: "Week", comment: "One of five tabs: keep it short." }) },
  {
    value: "season",
    label: t({ message: "Seasons", comment: "One of five tabs: keep it short." }),
  },
  {
    value: "members",
    label: t({ message: "Members", comment: "One of five tabs: keep it short." }),
  },
] as const;

type Props = LeagueProps & { progress: LiveProgress; today: string; seasons: SeasonSummary[] };

function kindOf({ scoring, variant }: League): string {
  const { title } = SCORINGS[scoring];
  return variant
    ? `${title} · ${t({ message: `${{ game: briefName(variant) }} only`, comment: "Only this game's boards count in the league." })}`
    : title;
}

/** Every panel of the page. The two layouts below choose among them. */
function usePanels({ progress, today, seasons, ...props }: Props) {
  const { league } = props;
  const [search] = useSearch();
  const day = useDay(league.id, search.day ?? today);
  const wins = day.data?.members.flatMap(gamesOf).filter((game) => game.won).length;
  const isStale = Boolean(day.error) || isCutOff.value;
  const { running, ended } = currentSeasons(seasons, today);
  const leading = running ?? ended;
  const chosen = seasons.find(({ id }) => id === search.season) ?? leading;
  const dated = { league, today };
  const ofDay = (Panel: typeof DayPanel) => (
    <Await query={day} missing={t`There is no such day`}>
      {(sheet) => <Panel league={league} day={withProgress(sheet, progress)} isStale={isStale} />}
    </Await>
  );
  return {
    leaders: leading ? (
      <SeasonPanel key={leading.id} season={leading} isBrief {...dated} />
    ) : (
      <WeekLeaders {...dated} />
    ),
    playingNow: ofDay(PlayingNow),
    lastTrophy: running && ended && (
      <section class="panel" aria-label={t`The last season`}>
        <Rows>
          <SeasonLink key={ended.id} season={ended} {...dated} />
        </Rows>
      </section>
    ),
    day: ofDay(DayPanel),
    week: <WeekPanel progress={progress} {...dated} />,
    champions: <Champions league={league} />,
    headToHead: wins !== undefined && <HeadToHead league={league} wins={wins} />,
    season: chosen && <SeasonPanel key={chosen.id} season={chosen} {...dated} />,
    seasons: <Seasons seasons={seasons} {...dated} />,
    invitation: <Invitation {...props} />,
    outlets: <Outlets {...props} />,
    members: <Members today={today} offersSeason={seasons.length === 0} {...props} />,
  };
}

function SmallLeague(props: Props) {
  const panels = usePanels(props);
  const isAlone = props.league.member_count === 1;
  return (
    <div class="stack columns">
      <div class="stack">
        {isAlone && panels.invitation}
        {panels.season}
        {panels.day}
        {panels.week}
      </div>
      <div class="stack">
        {props.seasons.length > 0 && panels.seasons}
        {!isAlone && (
          <>
            {panels.champions}
            {panels.headToHead}
            {panels.invitation}
          </>
        )}
        {panels.members}
        {panels.outlets}
      </div>
    </div>
  );
}

/** One view at a time. An address that names a day, a week or a season opens that view. */
function LargeLeague(props: Props) {
  const panels = usePanels(props);
  const [search, change] = useSearch();
  const view =
    VIEWS.find(({ value }) => search[value] || search.view === value)?.value ?? "leaders";
  const [main, ...side] = {
    leaders: [panels.leaders, panels.playingNow, panels.lastTrophy],
    day: [panels.day],
    week: [panels.week, panels.champions, panels.headToHead],
    season: panels.season ? [panels.season, panels.seasons] : [panels.seasons],
    members: [panels.members, panels.invitation, panels.outlets],
  }[view];
  const show = (to: string) =>
    change({ day: "", week: "", season: "", view: to === "leaders" ? "" : to });
  return (
    <>
      <Choice
        label={t({ message: "View", comment: "A noun: names a row of tabs." })}
        hideLabel
        options={VIEWS}
        value={view}
        onChange={show}
      />
      <div key={view} class={side.length ? "stack columns" : "stack"}>
        {main}
        {side.length > 0 && <div class="stack">{side}</div>}
      </div>
    </>
  );
}

function Panels(props: Omit<Props, "seasons" | "today">) {
  const [today, seasons] = [useToday(), useSeasons(props.league.id)];
  const Layout = props.league.member_count > FEW_MEMBERS ? LargeLeague : SmallLeague;
  return (
    <Await query={today}>
      {({ date }) => (
        <Await query={seasons}>
          {(all) => (
            <>
              <DeadChat {...props} />
              <Layout today={date} seasons={all} {...props} />
              <OutletsNote league={props.league} />
            </>
          )}
        </Await>
      )}
    </Await>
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
  const known = query.data;
  return (
    <div class="stack">
      <PageHead
        eyebrow={known ? kindOf(known) : t`Private league`}
        title={known?.name ?? t`League`}
      >
        {known && <LeagueRaceButton id={id} />}
      </PageHead>
      <MembersOnly icon="lock" title={t`Members only`} reason={t`Log in to see this league.`}>
        {() => (
          <Await query={query} missing={t`You are not in this league`}>
            {(league) => (
              <Panels league={league} progress={progress} onChange={() => refresh(changesTo(id))} />
            )}
          </Await>
        )}
      </MembersOnly>
    </div>
  );
}
