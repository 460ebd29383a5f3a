import { formatDuration, plural } from "../../ui/format";
import type { Day, League, Member, MemberGame } from "./live";

export const SCORINGS: Record<League["scoring"], { name: string; rule: string }> = {
  time: {
    name: "Time",
    rule: "A ranked win earns the public points: 100, and more for a faster time.",
  },
  moves: {
    name: "Moves",
    rule: "A ranked win earns 100, and 1 more for each move under 300. The clock doesn't count.",
  },
  friendly: {
    name: "Friendly",
    rule: "A ranked win earns 10 and one with hints 7. Any other game earns up to 5, by how far it got.",
  },
};

export function gamesOf(member: Member): MemberGame[] {
  return Object.values(member.boards).filter(({ state }) => state !== "absent");
}

export function pointsOf(member: Member): number {
  return gamesOf(member).reduce((sum, game) => sum + game.points, 0);
}

/** How far their best game got, or -1 if they have none that stands. */
export function bestOf(member: Member): number {
  const standing = gamesOf(member).filter(({ state }) => state !== "disqualified");
  return Math.max(-1, ...standing.map((game) => game.how_far));
}

/** By points, then by how far, with the absent last. */
export function inOrder({ members }: Day): Member[] {
  return [...members].sort((a, b) => pointsOf(b) - pointsOf(a) || bestOf(b) - bestOf(a));
}

const WINS: Partial<Record<MemberGame["state"], string>> = {
  assisted: "Won with hints",
  held: "Won, awaiting review",
  unranked: "Won, unranked",
};

/** A game's state, and then its figures. */
export function describe(game: MemberGame, isClosed: boolean): [string, string] {
  const notes = [game.breaks && plural(game.breaks, "break"), game.late && "too late to count"];
  const listed = (...parts: unknown[]) => parts.filter(Boolean).join(" · ");
  if (game.state === "disqualified") return ["Disqualified", ""];
  if (game.won) {
    const figures = [formatDuration(game.elapsed_ms ?? 0), plural(game.moves ?? 0, "move")];
    const skill = game.skill !== null && `skill\u00a0${game.skill}`;
    return [WINS[game.state] ?? "Won", listed(...figures, skill, ...notes)];
  }
  const isOver = isClosed || game.state !== "playing";
  const state = isOver ? "Got to" : game.on_break ? "On a break at" : "Playing, at";
  return [`${state} ${game.how_far}%`, listed(...notes)];
}
