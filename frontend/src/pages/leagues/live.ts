import { useState } from "preact/hooks";
import { api, type Schemas, unwrap } from "../../api/client";
import { refresh } from "../../api/freshness";
import { useLive } from "../../api/live";
import { useQuery } from "../../api/useQuery";
import { OWN_LEAGUES } from "../common/LeagueFilter";

export type League = Schemas["League"];
export type Day = Schemas["LeagueDay"];
export type Member = Schemas["MemberDay"];
export type MemberGame = Schemas["MemberGame"];

/** How far games have got, by `date:variant:username`. */
export type Rises = Record<string, number>;

/** The name under which a league's queries are told to load again. */
export function changesTo(id: string): string {
  return `league ${id}`;
}

/** Follows a league. A game that gets further only moves its bar; any other change reloads. */
export function useRises(id: string, isMember = true): Rises {
  const [rises, setRises] = useState<Rises>({});
  useLive<Rises>(isMember ? `league:${id}` : null, (data) => {
    if (data) setRises((known) => ({ ...known, ...data }));
    else for (const topic of [changesTo(id), OWN_LEAGUES]) refresh(topic);
  });
  return rises;
}

/** How far never falls, so the higher of a reply's figure and an event's is the later one. */
export function withRises(day: Day, rises: Rises): Day {
  const members = day.members.map((member) => {
    const games = Object.entries(member.boards).map(([variant, game]) => {
      const risen = rises[`${day.date}:${variant}:${member.username}`] ?? 0;
      return [variant, { ...game, how_far: Math.max(game.how_far, risen) }];
    });
    return { ...member, boards: Object.fromEntries(games) };
  });
  return { ...day, members };
}

export function useDay(id: string, date = "today") {
  const params = { path: { id, date } };
  return useQuery(
    () => unwrap(api.GET("/api/v1/leagues/{id}/days/{date}", { params })),
    [id, date],
    {
      topics: [changesTo(id)],
    },
  );
}
