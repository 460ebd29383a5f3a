import { useEffect, useRef } from "preact/hooks";
import { announce } from "../../table/speech";
import { everyone, inOrder, type Race } from "./races";
import { ordinal } from "./wording";

/** Screen readers are busy with the cards, so a change of lead is told at most this often. */
const LEAD_EVERY_MS = 45_000;

/** Tells screen readers who came, who finished and, now and then, who leads. */
export function useCommentary(race: Race): void {
  const last = useRef(race);
  const lead = useRef({ id: 0, at: Date.now() });
  useEffect(() => {
    for (const line of news(last.current, race)) announce(line);
    last.current = race;
    const [leader] = inOrder(race.players);
    if (race.state !== "racing" || leader?.status !== "racing" || !leader.how_far) return;
    if (leader.id === lead.current.id || Date.now() - lead.current.at < LEAD_EVERY_MS) return;
    lead.current = { id: leader.id, at: Date.now() };
    announce(`${leader.mine ? "You lead" : `${leader.name} leads`} at ${leader.how_far}%.`);
  });
}

export function news(before: Race, after: Race): string[] {
  const isFirstWin = !before.players.some(({ status }) => status === "won");
  return everyone(after).flatMap(({ id, name, mine, status, place }) => {
    const was = everyone(before).find((racer) => racer.id === id);
    if (mine) return [];
    if (!was) return after.state === "racing" ? [] : [`${name} joined.`];
    if (after.state !== "racing" || was.status === status) return [];
    if (status === "forfeited") return [`${name} forfeited.`];
    if (status !== "won" || !place) return [];
    const warning = isFirstWin && place === 1 ? " The race ends within 3 minutes." : "";
    return [`${name} finished ${ordinal(place)}.${warning}`];
  });
}
