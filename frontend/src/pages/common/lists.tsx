/** Lists of rows, with their filters and paging. */

import { plural, t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { useLocation } from "preact-iso";
import { api, type Schemas, unwrap } from "../../api/client";
import { recent } from "../../api/recent";
import { useQuery } from "../../api/useQuery";
import { shortName } from "../../rules/variants";
import { me } from "../../session/me";
import { IconButton } from "../../ui/Button";
import { formatDuration, formatNumber } from "../../ui/format";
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
  assisted: t`With help`,
  repeat: t({
    message: "Repeat",
    context: "badge",
    comment: "A badge on a win of a deal that the player had played before.",
  }),
  late: t({ message: "Won late", comment: "A badge: a daily board won after its day." }),
  seen: t({
    message: "Cards seen",
    comment: "A badge on a win: the player had seen the deal's hidden cards.",
  }),
  offline: t`Offline win`,
  doubted: t({ message: "Not counted", comment: "A badge on a win." }),
};

function Outcome({ game }: { game: Game }) {
  if (game.status === "playing") return <span class="badge gold">{t`Continue`}</span>;
  if (game.status === "resigned")
    return (
      <span class="badge">
        {t({ message: "Resigned", comment: "A badge on a game that the player gave up." })}
      </span>
    );
  return (
    <span class={game.no_time ? "badge figures" : "badge good figures"}>
      {game.no_time ? NO_TIME_NAMES[game.no_time] : t`Won`} {formatDuration(game.elapsed_ms)}
    </span>
  );
}

/** Leads back to a game in play, and to the review of one that is over. */
export function GameRow({ game }: { game: Game }) {
  const when = game.daily
    ? t`Daily, ${{ date: dayDate(game.daily.date) }}`
    : localDay(game.started_at);
  const { moves, skill } = game;
  const notes = [
    shortName(game.variant),
    plural(moves, { one: "# move", other: "# moves" }),
    game.offline && t`Played offline`,
    skill !== null && t`Skill ${skill}`,
  ];
  return (
    <Row
      href={game.status === "playing" ? `/game/${game.id}` : `/game/${game.id}/review`}
      title={when}
      note={notes.filter(Boolean).join(" · ")}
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
    <nav class="spread" aria-label={t`Pages`}>
      <IconButton
        icon="previous"
        label={t`Previous page`}
        disabled={page === 1}
        onClick={() => turn(page - 1)}
      />
      <span class="soft small" aria-live="polite">
        {t`Page ${{ page: formatNumber(page) }} of ${{ last: formatNumber(last) }}`}
      </span>
      <IconButton
        icon="next"
        label={t`Next page`}
        disabled={page >= last}
        onClick={() => turn(page + 1)}
      />
    </nav>
  );
}

const STEP_LABELS = {
  day: [t`Previous day`, t`Next day`],
  week: [t`Previous week`, t`Next week`],
  month: [t`Previous month`, t`Next month`],
  seasons: [t`Previous seasons`, t`Next seasons`],
  champions: [t`Previous champions`, t`Next champions`],
} as const;

interface StepperProps {
  unit: keyof typeof STEP_LABELS;
  /** Left out where there is no step to take. */
  onPrevious?: () => void;
  onNext?: () => void;
}

export function Stepper({ unit, onPrevious, onNext }: StepperProps) {
  const [previous, next] = STEP_LABELS[unit];
  return (
    <div class="stepper">
      <IconButton icon="previous" label={previous} disabled={!onPrevious} onClick={onPrevious} />
      <IconButton icon="next" label={next} disabled={!onNext} onClick={onNext} />
    </div>
  );
}

export function fetchLeagues() {
  return unwrap(api.GET("/api/v1/leagues")).then(({ results }) => results);
}

/** Refreshed at a change to any league that the page follows, such as the player's removal. */
export const OWN_LEAGUES = "leagues";

const recentLeagues = recent(fetchLeagues, 50_000, [OWN_LEAGUES]);

export function useLeagues() {
  const username = me.value?.username;
  const load = async () => (username ? recentLeagues() : []);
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
    { value: "", label: t`Everyone` },
    ...leagues.map(({ id, name }) => ({ value: id, label: name })),
    ...(isKnown ? [] : [{ value: search.league ?? "", label: t`A league` }]),
  ];
  return (
    <Select
      label={t`League`}
      options={options}
      value={search.league ?? ""}
      onChange={(league) => change({ league })}
    />
  );
}
