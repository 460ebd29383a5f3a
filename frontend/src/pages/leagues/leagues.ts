/** A league's day as data: loading it, following it live, and describing its games. */

import { plural, t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { api, type Schemas, unwrap } from "../../api/client";
import { useLive } from "../../api/live";
import { refresh } from "../../api/refresh";
import { useQuery } from "../../api/useQuery";
import { me } from "../../session/me";
import { formatDuration, formatNumber, formatPercent } from "../../ui/format";
import { OWN_LEAGUES } from "../common/lists";

export type League = Schemas["League"];
export type Day = Schemas["LeagueDay"];
export type Member = Schemas["MemberDay"];
type MemberGame = Schemas["MemberGame"];

/** How far games have got, by `date:variant:username`. */
export type LiveProgress = Record<string, number>;

/** The owner is one too. */
export function isOrganiser({ members }: League): boolean {
  return members.some(({ username, role }) => username === me.value?.username && role !== "member");
}

/** The name under which a league's queries are told to load again. */
export function changesTo(id: string): string {
  // Not translated: a topic.
  return `league ${id}`;
}

/** Follows a league. A game that gets further only moves its bar; any other change reloads. */
export function useLiveProgress(id: string, isMember = true): LiveProgress {
  const [progress, setProgress] = useState<LiveProgress>({});
  useLive<LiveProgress>(isMember ? `league:${id}` : null, (data) => {
    if (data) setProgress((known) => ({ ...known, ...data }));
    else for (const topic of [changesTo(id), OWN_LEAGUES]) refresh(topic);
  });
  return progress;
}

/** How far never falls, so the higher of a reply's figure and an event's is the later one. */
export function withProgress(day: Day, progress: LiveProgress): Day {
  const members = day.members.map((member) => {
    const games = Object.entries(member.boards).map(([variant, game]) => {
      const latest = progress[`${day.date}:${variant}:${member.username}`] ?? 0;
      return [
        variant,
        latest > game.how_far ? { ...game, how_far: latest, playing_now: true } : game,
      ];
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

export const SCORINGS: Record<League["scoring"], { name: string; title: string; rule: string }> = {
  time: {
    name: t`Time`,
    title: t({ message: "Time scoring", comment: "The league gives points for fast wins." }),
    rule: t`A ranked win earns 100 points, and more for a faster time.`,
  },
  moves: {
    name: t`Moves`,
    title: t({
      message: "Moves scoring",
      comment: "The league gives points for wins in few moves.",
    }),
    rule: t`A ranked win earns 100 points, and 1 more for each move under 300.`,
  },
  friendly: {
    name: t({ message: "Friendly", context: "scoring" }),
    title: t({
      message: "Friendly scoring",
      comment: "The league gives points to everyone who plays.",
    }),
    rule: t`A ranked win earns 10 points, and a win with help earns 7. Any other game earns up to 5, by how far it got.`,
  },
};

export function gamesOf(member: Member): MemberGame[] {
  return Object.values(member.boards).filter(({ state }) => state !== "absent");
}

export function playedIn({ members }: Day): number {
  return members.filter((member) => gamesOf(member).length).length;
}

/** "3 of 8 played" */
export function turnout(day: Day): string {
  const [played, members] = [playedIn(day), formatNumber(day.members.length)];
  return plural(played, { one: `# of ${members} played`, other: `# of ${members} played` });
}

export function pointsOf(member: Member): number {
  return gamesOf(member).reduce((sum, game) => sum + game.points, 0);
}

/** How far their best game got, or -1 if they have none but disqualified ones. */
export function bestOf(member: Member): number {
  const standing = gamesOf(member).filter(({ state }) => state !== "disqualified");
  return Math.max(-1, ...standing.map((game) => game.how_far));
}

/** By points, then by how far, with the absent last. */
export function inOrder({ members }: Day): Member[] {
  return [...members].sort((a, b) => pointsOf(b) - pointsOf(a) || bestOf(b) - bestOf(a));
}

const WINS: Partial<Record<MemberGame["state"], string>> = {
  assisted: t`Won with help`,
  held: t`Won, being checked`,
  unranked: t`Won, not ranked`,
};

/** A game's state, and then its figures. */
export function describe(game: MemberGame, isClosed: boolean): [string, string] {
  const breaks =
    game.breaks && plural({ breaks: game.breaks }, { one: "# break", other: "# breaks" });
  const listed = (...parts: unknown[]) => parts.filter(Boolean).join(" · ");
  if (game.state === "disqualified") return [t`Disqualified`, ""];
  if (game.won) {
    const figures = [
      formatDuration(game.elapsed_ms ?? 0),
      plural({ moves: game.moves ?? 0 }, { one: "# move", other: "# moves" }),
    ];
    const skill =
      game.skill !== null &&
      t({
        message: `skill\u00a0${{ skill: game.skill }}`,
        comment: "The coach's score for a game, up to 100.",
      });
    return [WINS[game.state] ?? t`Won`, listed(...figures, skill, breaks)];
  }
  const isOver = isClosed || game.state !== "playing";
  const percent = formatPercent(game.how_far);
  if (isOver) return [t({ message: `Got to ${percent}`, comment: "How far a game got." }), ""];
  const state = game.on_break
    ? t({ message: `On a break at ${percent}`, comment: "How far a member's game has got." })
    : t({ message: `Playing, at ${percent}`, comment: "How far a member's game has got." });
  return [state, listed(breaks)];
}
