import { me } from "../../session/me";
import { isolate, listOf } from "../../ui/format";
import "./Avatar.css";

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
  return name === me.value?.username ? <span class="badge you">You</span> : null;
}

/** "ann", "ann and bob", "ann, bob and 3 more". */
export function listNames(names: string[], more = 0): string {
  return listOf((more > 0 ? [...names, `${more} more`] : names).map(isolate));
}
