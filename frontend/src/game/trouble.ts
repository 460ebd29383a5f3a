import { connection } from "../api/connection";
import { hadLogin, me } from "../session/me";
import type { Failure } from "./server";

export type Trouble = "offline" | "down" | "busy" | "slow" | "login" | "cookie";

/** What is keeping actions that wait from being saved, if anything is. */
export function troubleWith(failure: Failure | null): Trouble | null {
  if (connection.value === "offline") return "offline";
  if (failure !== "stranger") return failure ?? (connection.value === "slow" ? "slow" : null);
  if (!me.value) return null;
  return hadLogin.value ? "login" : "cookie";
}
