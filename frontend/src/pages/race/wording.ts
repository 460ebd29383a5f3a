import { shortName } from "../../rules/variants";
import { formatDuration, isolate } from "../../ui/format";
import { gradeName } from "../common/deals";
import type { Race, Racer } from "./races";

/** For places up to the twentieth. */
export function ordinal(place: number): string {
  return `${place}${["st", "nd", "rd"][place - 1] ?? "th"}`;
}

export function gameName({ variant, grade }: Race): string {
  return grade ? `${shortName(variant)} · ${gradeName(grade)}` : shortName(variant);
}

/** Where there is room for a word or two. What is not a person says so first. */
export function briefName({ mine, kind, name }: Racer): string {
  if (mine) return "You";
  return { person: name, program: "Program", recording: "Recording" }[kind];
}

export function outcome(racer: Pick<Racer, "status" | "how_far" | "elapsed_ms">): string {
  if (racer.status === "won") return formatDuration(racer.elapsed_ms ?? 0);
  return racer.status === "forfeited" ? "Forfeited" : `${racer.how_far}%`;
}

/** "ann, bob and cat", or "ann, bob and 7 others". */
export function listOf(names: string[]): string {
  const listed = names.length > 3 ? [...names.slice(0, 2), `${names.length - 2} others`] : names;
  return new Intl.ListFormat("en-GB").format(listed.map(isolate));
}
