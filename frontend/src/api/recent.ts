/** Lets screens that follow each other share a reply, so that a crowd makes fewer requests. */

import { writes } from "./client";
import { onRefresh } from "./refresh";

/** Keeps the reply of `load` for `ms`, or until a write, a failure or a refresh. */
export function recent<Data>(load: () => Promise<Data>, ms: number, topics?: string[]) {
  let kept: { reply: Promise<Data>; writes: number; until: number } | undefined;
  const forget = () => {
    kept = undefined;
  };
  onRefresh(forget, topics);
  return (): Promise<Data> => {
    if (!kept || kept.writes !== writes || Date.now() >= kept.until) {
      kept = { reply: load(), writes, until: Date.now() + ms };
      kept.reply.catch(forget);
    }
    return kept.reply;
  };
}
