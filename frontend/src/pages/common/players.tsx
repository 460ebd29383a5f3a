/** A player's name, avatar, medals and progress bar. */

import { plural, t } from "@lingui/core/macro";
import type { Schemas } from "../../api/client";
import { star } from "../../cards/shapes";
import { me } from "../../session/me";
import { isolate, listOf } from "../../ui/format";

const RANKS = "JQK";
const SUITS = "CDHS";
const HUES = 12;

/** FNV-1a, so that names that differ by a letter get different faces. */
function hash(name: string): number {
  let sum = 0x811c9dc5;
  for (const letter of name) sum = Math.imul(sum ^ (letter.codePointAt(0) ?? 0), 0x1000193);
  return sum >>> 8;
}

/** One of the court cards' faces, in colours that the name picks. It is decoration, 1em across. */
export function Avatar({ name }: { name: string }) {
  const pick = hash(name);
  const suit = SUITS[pick % SUITS.length];
  const rank = RANKS[Math.floor(pick / SUITS.length) % RANKS.length];
  const hue = (Math.floor(pick / (SUITS.length * RANKS.length)) % HUES) * (360 / HUES);
  return (
    <svg
      class={`avatar suit-${suit}`}
      style={{ "--hue": String(hue) }}
      viewBox="-35 5 70 70"
      aria-hidden="true"
    >
      <use href={`#card-art-${rank}`} />
    </svg>
  );
}

export function profileLink(username: string): string {
  return `/players/${encodeURIComponent(username)}`;
}

/** A name that leads to its player's profile, unless they are known to have none. */
export function PlayerName({ name, hasProfile = true }: { name: string; hasProfile?: boolean }) {
  const text = <bdi title={name}>{name}</bdi>;
  if (!hasProfile) return <span class="player-name">{text}</span>;
  return (
    <a class="player-name" href={profileLink(name)}>
      {text}
    </a>
  );
}

export function You({ name }: { name: string }) {
  return name === me.value?.username ? <span class="badge you">{t`You`}</span> : null;
}

/** "ann", "ann and bob", "ann, bob and 3 more". */
export function listNames(names: string[], more = 0): string {
  const rest = t({
    message: plural(more, { one: "# more", other: "# more" }),
    comment: "Ends a list of players: Ann, Bob and 3 more.",
  });
  return listOf((more > 0 ? [...names, rest] : names).map(isolate));
}

type Metal = NonNullable<Schemas["MonthWon"]["medal"]>;

/** A month's medal. Without a `metal`, the outline of one still to be earned. */
export function Medal({ metal }: { metal: Metal | null }) {
  return (
    <svg class="trophy" data-medal={metal ?? "none"} viewBox="-20 -28 40 48" aria-hidden="true">
      <path class="trophy-ribbon" d="M-15-27h10L0-18l5-9h10L5-9H-5Z" />
      <circle class="trophy-body" cy="3" r="15" />
      <circle class="trophy-line" cy="3" r="11.5" />
      <path class="trophy-mark" d={star(16, [10, 3.2, 6.5, 3.2], 3)} />
    </svg>
  );
}

/** A league champion's cup. */
export function Cup() {
  return (
    <svg class="trophy" data-medal="gold" viewBox="-20 -28 40 48" aria-hidden="true">
      <path class="trophy-handles" d="M-11-19h-7q0 13 10 14M11-19h7q0 13-10 14" />
      <path class="trophy-body" d="M-12-24h24v11q0 11-9.5 14v7l6 4h-17l6-4V1Q-12-2-12-13Z" />
      <path class="trophy-ribbon" d="M-11 12h22v6h-22Z" />
      <path class="trophy-mark" d={star(8, [7.5, 2.4], -13)} />
    </svg>
  );
}

/** How far a game got, as a bar. Words beside it give the figure. */
export function HowFarBar({ value, won = value === 100 }: { value: number; won?: boolean }) {
  return (
    <span class={won ? "far-bar won" : "far-bar"} aria-hidden="true">
      <i style={{ width: `${value}%` }} />
    </span>
  );
}
