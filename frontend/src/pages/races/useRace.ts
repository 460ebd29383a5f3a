import { t } from "@lingui/core/macro";
import { useEffect, useRef, useState } from "preact/hooks";
import { isTemporary } from "../../api/client";
import { useLive } from "../../api/live";
import { refresh } from "../../api/refresh";
import { useQuery } from "../../api/useQuery";
import { noteSeat } from "../../session/seat";
import { forget, recall, remember } from "../../session/storage";
import { announce } from "../../table/speech";
import { formatPercent, ordinal } from "../../ui/format";
import {
  everyone,
  fetchRace,
  inOrder,
  msUntil,
  noteServerTime,
  type Race,
  type Racer,
  sayAway,
  useSecondsUntil,
} from "./races";

/** Often enough for the server to count the player as here. */
const READ_EVERY_MS = 25_000;
const RETRY_MS = 1000;
const TOPIC = "race";
/** The last reply of the race that the player is running in, for a reload with no network. */
const RACE_ON = "race-on";

type Figures = Pick<Racer, "version" | "moves" | "how_far"> & { number: number };
type Moves = Record<string, Figures>;

export interface LiveRace {
  race?: Race;
  error?: unknown;
  reload: () => void;
  /** Shows the race that a request answers with. */
  show: (reply: Promise<Race>) => Promise<Race>;
}

export interface RaceProps {
  race: Race;
  show: LiveRace["show"];
}

/** A race's last reply, updated by the events since. */
export function useRace(code: string): LiveRace {
  const [read, setRead] = useState<Race>();
  const [moves, setMoves] = useState<Moves>({});
  const show = async (reply: Promise<Race>) => {
    const race = await reply;
    noteServerTime(race.now);
    setRead((known) => (known && Date.parse(known.now) > Date.parse(race.now) ? known : race));
    return race;
  };
  const { error, reload } = useQuery(() => show(fetchRace(code)), [code], {
    everyMs: READ_EVERY_MS,
    topics: [TOPIC],
  });

  useLive<Moves>(read && `race:${read.code}`, (data) => {
    const { changed, ...heard } = data ?? {};
    if (!data || changed) refresh(TOPIC);
    setMoves((known) => withNewer(known, heard));
  });

  useEffect(() => {
    const wait = read && msToNextMoment(read);
    if (wait === undefined) return;
    const ask = () => {
      refresh(TOPIC);
      timer = setTimeout(ask, RETRY_MS);
    };
    let timer = setTimeout(ask, Math.max(wait, 50));
    return () => clearTimeout(timer);
  }, [read]);

  useEffect(() => {
    if (read && !read.solo) noteSeat(read.code, read.joined && !read.closed);
  }, [read?.joined, read?.closed, read?.number]);

  useEffect(() => {
    if (read?.state === "racing" && read.game) remember(RACE_ON, read);
    else if (read && recalled(read.code)) forget(RACE_ON);
  }, [read]);
  useAway(read);

  const latest = read ?? (error && isTemporary(error) ? recalled(code) : undefined);
  const isAgainstClock = latest?.solo && latest.state === "racing";
  const raceMs = -1000 * useSecondsUntil(isAgainstClock ? latest.starts_at : null);
  const race = latest && {
    ...latest,
    players: latest.players.map((racer) => upToDate(racer, latest.number, moves[racer.id], raceMs)),
  };
  return { race, error, reload, show };
}

function recalled(code: string): Race | undefined {
  const race = recall(RACE_ON) as Race | null;
  return race?.code === code.toUpperCase() ? race : undefined;
}

/**
 * Tells the server when the player goes to another page or closes this one. A phone may close a
 * hidden page without an event, so hiding counts too, except while the first link is being sent.
 */
function useAway(race?: Race): void {
  const code = race?.joined && !race.solo && !race.closed ? race.code : undefined;
  const isInviting = useRef(false);
  isInviting.current = race?.state === "lobby" && race.number === 1;
  useEffect(() => {
    if (!code) return;
    const listeners = new AbortController();
    const sayIfHidden = () => document.hidden && !isInviting.current && sayAway(code);
    document.addEventListener("visibilitychange", sayIfHidden, listeners);
    addEventListener("pagehide", () => sayAway(code), listeners);
    return () => {
      listeners.abort();
      sayAway(code);
    };
  }, [code]);
}

/** Events from different processes can arrive out of order. */
export function withNewer(known: Moves, heard: Moves): Moves {
  const newer = Object.entries(heard).filter(([id, { number, version }]) => {
    const old = known[id];
    return !old || number > old.number || (number === old.number && version > old.version);
  });
  return newer.length ? { ...known, ...Object.fromEntries(newer) } : known;
}

export function upToDate(racer: Racer, number: number, heard: Figures | undefined, ms: number) {
  if (racer.status !== "racing") return racer;
  if (racer.kind !== "person") {
    const [, how_far = 0] = racer.progress.filter(([at = 0]) => at <= ms).at(-1) ?? [];
    return { ...racer, how_far };
  }
  if (heard?.number !== number || heard.version <= racer.version) return racer;
  return { ...racer, version: heard.version, moves: heard.moves, how_far: heard.how_far };
}

/** Until the time alone changes the race. An event tells of that too, but a page may have no stream. */
function msToNextMoment({ state, starts_at, ends_at, players }: Race): number | undefined {
  if (!starts_at || !ends_at || state === "over") return undefined;
  if (state === "countdown") return msUntil(starts_at);
  const arrivals = players.flatMap(({ status, progress }) => {
    const [at = 0, howFar] = progress.at(-1) ?? [];
    return status === "racing" && howFar === 100 ? [msUntil(starts_at) + at] : [];
  });
  return Math.min(msUntil(ends_at), ...arrivals);
}

/** Screen readers are busy with the cards, so a change of lead is told at most this often. */
const LEAD_EVERY_MS = 45_000;

/** Tells screen readers who came, who finished and, now and then, who leads. */
export function useAnnouncements(race: Race): void {
  const last = useRef(race);
  const lead = useRef({ id: 0, at: Date.now() });
  useEffect(() => {
    for (const line of news(last.current, race)) announce(line);
    last.current = race;
    const [leader] = inOrder(race.players);
    if (race.state !== "racing" || leader?.status !== "racing" || !leader.how_far) return;
    if (leader.id === lead.current.id || Date.now() - lead.current.at < LEAD_EVERY_MS) return;
    lead.current = { id: leader.id, at: Date.now() };
    const [name, percent] = [leader.name, formatPercent(leader.how_far)];
    announce(leader.mine ? t`You lead at ${percent}.` : t`${name} leads at ${percent}.`);
  });
}

export function news(before: Race, after: Race): string[] {
  const isFirstWin = !before.players.some(({ status }) => status === "won");
  return everyone(after).flatMap(({ id, name, mine, status, place }) => {
    const was = everyone(before).find((racer) => racer.id === id);
    if (mine) return [];
    if (!was) return after.state === "racing" ? [] : [t`${name} joined.`];
    if (after.state !== "racing" || was.status === status) return [];
    if (status === "forfeited") return [t`${name} resigned.`];
    if (status !== "won" || !place) return [];
    const warning = isFirstWin && place === 1 ? ` ${t`The race ends within 3 minutes.`}` : "";
    return [
      t({
        message: `${name} finished ${{ place: ordinal(place) }}.`,
        comment: "place is an ordinal: 2nd.",
      }) + warning,
    ];
  });
}
