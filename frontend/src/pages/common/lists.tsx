/** Lists of rows, with their filters and paging. */

import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { useLocation } from "preact-iso";
import { api, type Schemas, unwrap } from "../../api/client";
import { useQuery } from "../../api/useQuery";
import { shortName } from "../../rules/variants";
import { me } from "../../session/me";
import { IconButton } from "../../ui/Button";
import { formatDuration, formatNumber, plural } from "../../ui/format";
import { Select } from "../../ui/forms";
import { Icon, type IconName } from "../../ui/Icon";
import { dayDate, localDay } from "./dates";

export function Rows({ children }: { children: ComponentChildren }) {
  return <ul class="rows">{children}</ul>;
}

interface RowProps {
  href?: string;
  icon?: IconName;
  title: string;
  note?: string;
  /** What stands at the end of the row. */
  children?: ComponentChildren;
}

export function Row({ href, icon, title, note, children }: RowProps) {
  const content = (
    <>
      {icon && (
        <span class="rows-icon">
          <Icon name={icon} />
        </span>
      )}
      <span class="rows-text">
        <strong>{title}</strong> <span class="soft small">{note}</span>
      </span>
      {children}
    </>
  );
  return (
    <li>
      {href ? (
        <a href={href}>
          {content}
          <Icon name="next" />
        </a>
      ) : (
        <div>{content}</div>
      )}
    </li>
  );
}

/** The device's own copy of a game has no `no_time`. */
type Game = Omit<Schemas["GameSummary"], "no_time"> & Partial<Schemas["GameSummary"]>;

type NoTime = NonNullable<Game["no_time"]>;

/** What a win is called when it sets no time. */
export const NO_TIME_NAMES: Record<NoTime, string> = {
  assisted: "With help",
  repeat: "Repeat",
  late: "Won late",
  seen: "Seen as staff",
  offline: "Offline win",
  doubted: "Not counted",
};

function Outcome({ game }: { game: Game }) {
  if (game.status === "playing") return <span class="badge gold">Continue</span>;
  if (game.status === "resigned") return <span class="badge">Resigned</span>;
  return (
    <span class={game.no_time ? "badge figures" : "badge good figures"}>
      {game.no_time ? NO_TIME_NAMES[game.no_time] : "Won"} {formatDuration(game.elapsed_ms)}
    </span>
  );
}

/** Leads back to a game in play, and to the review of one that is over. */
export function GameRow({ game }: { game: Game }) {
  const when = game.daily ? `Daily, ${dayDate(game.daily.date)}` : localDay(game.started_at);
  const skill = game.skill === null ? "" : ` · Skill ${game.skill}`;
  return (
    <Row
      href={game.status === "playing" ? `/game/${game.id}` : `/game/${game.id}/review`}
      title={when}
      note={`${shortName(game.variant)} · ${plural(game.moves, "move")}${game.offline ? " · Played offline" : ""}${skill}`}
    >
      <Outcome game={game} />
    </Row>
  );
}

type Search = Record<string, string | undefined>;

/** A page's filters, kept in its address so that reloading and sharing keep them. */
export function useSearch(): [Search, (changes: Search) => void] {
  const { path, query, route } = useLocation();
  const change = (changes: Search) => {
    const search = new URLSearchParams();
    // Any change but a turn of the page goes back to the first one.
    for (const [name, value] of Object.entries({ ...query, page: undefined, ...changes })) {
      if (value) search.set(name, value);
    }
    route(String(search) ? `${path}?${search}` : path, true);
  };
  return [query, change];
}

export function pageNumber(search: Search): number {
  return Math.max(1, Math.floor(Number(search.page)) || 1);
}

export function Pager({ count, size }: { count: number; size: number }) {
  const [search, change] = useSearch();
  const page = pageNumber(search);
  const last = Math.max(1, Math.ceil(count / size));
  const turn = (to: number) => change({ page: to > 1 ? String(to) : undefined });
  // An old address may name a page that is no longer there.
  useEffect(() => {
    if (page > last) turn(last);
  }, [page, last]);
  if (last === 1 || page > last) return null;
  return (
    <nav class="spread" aria-label="Pages">
      <IconButton
        icon="previous"
        label="Previous page"
        disabled={page === 1}
        onClick={() => turn(page - 1)}
      />
      <span class="soft small" aria-live="polite">
        Page {formatNumber(page)} of {formatNumber(last)}
      </span>
      <IconButton
        icon="next"
        label="Next page"
        disabled={page >= last}
        onClick={() => turn(page + 1)}
      />
    </nav>
  );
}

interface StepperProps {
  /** What a step is, such as "month". */
  unit: string;
  /** Left out where there is no step to take. */
  onPrevious?: () => void;
  onNext?: () => void;
}

export function Stepper({ unit, onPrevious, onNext }: StepperProps) {
  return (
    <div class="stepper">
      <IconButton
        icon="previous"
        label={`Previous ${unit}`}
        disabled={!onPrevious}
        onClick={onPrevious}
      />
      <IconButton icon="next" label={`Next ${unit}`} disabled={!onNext} onClick={onNext} />
    </div>
  );
}

export function fetchLeagues() {
  return unwrap(api.GET("/api/v1/leagues")).then(({ results }) => results);
}

/** Refreshed at a change to any league that the page follows, such as the player's removal. */
export const OWN_LEAGUES = "leagues";

export function useLeagues() {
  const username = me.value?.username;
  const load = async () => (username ? fetchLeagues() : []);
  return useQuery(load, [username], { topics: [OWN_LEAGUES] }).data ?? [];
}

/** Narrows a ranking to one of the player's leagues. It shows only to those who have one. */
export function LeagueFilter() {
  const [search, change] = useSearch();
  const leagues = useLeagues();
  const isKnown = !search.league || leagues.some(({ id }) => id === search.league);
  // Someone who has left the league in the address still needs the way back to everyone.
  if (leagues.length === 0 && isKnown) return null;
  const options = [
    { value: "", label: "Everyone" },
    ...leagues.map(({ id, name }) => ({ value: id, label: name })),
    ...(isKnown ? [] : [{ value: search.league ?? "", label: "A league" }]),
  ];
  return (
    <Select
      label="League"
      options={options}
      value={search.league ?? ""}
      onChange={(league) => change({ league })}
    />
  );
}
