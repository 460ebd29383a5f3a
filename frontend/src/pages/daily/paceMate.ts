import { me } from "../../session/me";
import { stored } from "../../session/storage";

/** For each account on this device, the league mate whose pace its daily games show. */
const chosen = stored<Record<string, unknown>>("pace", Object);

export function paceMate(): string {
  const name = chosen.value[me.value?.account ?? ""];
  return typeof name === "string" ? name : "";
}

export function choosePaceMate(name: string): void {
  chosen.update((all) => ({ ...all, [me.value?.account ?? ""]: name }));
}
