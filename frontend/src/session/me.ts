import { signal } from "@preact/signals";
import { fetchMe, type Schemas } from "../api/client";

export type Me = Schemas["Me"];

/** Who is playing: null until the server has said, and a guest when `username` is null. */
export const me = signal<Me | null>(null);

export async function refreshMe(): Promise<Me> {
  me.value = await fetchMe();
  return me.value;
}
