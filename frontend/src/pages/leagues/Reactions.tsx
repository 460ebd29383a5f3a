import { useRef, useState } from "preact/hooks";
import { api, type Schemas, unwrap } from "../../api/client";
import { refresh } from "../../api/freshness";
import { disc, star } from "../../cards/shapes";
import { suitPath } from "../../cards/suits";
import { attempt } from "../../ui/attempt";
import { Icon } from "../../ui/Icon";
import { listNames } from "../people/PlayerName";
import { changesTo } from "./live";
import "./Reactions.css";

type Given = Schemas["ReactionCount"];
type Kind = Given["kind"];

/** Drawn here, on a grid of 24, since not every device has a font for emoji. */
const KINDS: Record<Kind, { name: string; outline: string }> = {
  star: { name: "Well played", outline: star(10, [11, 5], 1) },
  fire: {
    name: "On fire",
    outline: "M0-11C1-6 8-4 8 3a8 8 0 0 1-16 0q0-3 2.5-6Q-5-.5-3 0-3.5-6 0-11Z",
  },
  wow: {
    name: "Wow",
    outline: disc(0, 0, 10) + disc(-3.6, -3, 1.6) + disc(3.6, -3, 1.6) + disc(0, 4, 2.8),
  },
  heart: { name: "Love it", outline: suitPath("H") },
  clover: { name: "Good luck", outline: suitPath("C") },
};
const ALL_KINDS = Object.keys(KINDS) as Kind[];
const NAMES_SHOWN = 3;
const ROUTE = "/api/v1/leagues/{id}/days/{date}/{variant}/reactions/{username}";

function Picture({ kind }: { kind: Kind }) {
  return (
    <svg
      class={`reaction-${kind}`}
      viewBox="-12 -12 24 24"
      role="img"
      aria-label={KINDS[kind].name}
    >
      <path d={KINDS[kind].outline} />
    </svg>
  );
}

export function ReactionsReceived({ given }: { given: Given[] }) {
  return (
    <>
      {given.map(({ kind, count, givers }) => (
        <span key={kind} class="reaction">
          <Picture kind={kind} />
          <bdi>{listNames(givers.slice(0, NAMES_SHOWN), count - NAMES_SHOWN)}</bdi>
        </span>
      ))}
    </>
  );
}

interface ReactionsProps {
  given: Given[];
  game: { id: string; date: string; variant: string; username: string };
}

/** The reactions to another member's game. Pressing the player's own takes it back. */
export function Reactions({ given, game }: ReactionsProps) {
  const [choosing, setChoosing] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);
  const givenAs = (kind: Kind) => given.find((one) => one.kind === kind);
  async function toggle(kind: Kind) {
    const params = { path: game };
    setChoosing(false);
    // The pressed button may be about to go.
    opener.current?.focus();
    await unwrap(
      givenAs(kind)?.mine
        ? api.DELETE(ROUTE, { params })
        : api.PUT(ROUTE, { params, body: { kind } }),
    );
    refresh(changesTo(game.id));
  }
  return (
    <>
      <button
        ref={opener}
        type="button"
        class="reaction opener"
        aria-label={`React to ${game.username}'s game`}
        aria-expanded={choosing}
        onClick={() => setChoosing(!choosing)}
      >
        <Icon name={choosing ? "close" : "smile"} />
      </button>
      {ALL_KINDS.filter((kind) => choosing || givenAs(kind)).map((kind) => (
        <button
          key={kind}
          type="button"
          class="reaction"
          title={KINDS[kind].name}
          aria-pressed={givenAs(kind)?.mine ?? false}
          onClick={() => attempt(() => toggle(kind))}
        >
          <Picture kind={kind} />
          {givenAs(kind)?.count}
        </button>
      ))}
    </>
  );
}
