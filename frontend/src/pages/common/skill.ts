import { useEffect, useState } from "preact/hooks";
import { api } from "../../api/client";

const FIRST_WAIT_MS = 400;
const LONGEST_WAIT_MS = 30_000;

/** The skill of one of the player's finished games, once a worker has found that it has one. */
export function useSkill(id: string | false): number | null {
  const [skill, setSkill] = useState<number | null>(null);
  useEffect(() => {
    if (!id) return;
    let isWanted = true;
    const ask = async (waitMs: number) => {
      const params = { path: { id } };
      const reply =
        isWanted && (await api.GET("/api/v1/games/{id}/scores", { params }).catch(() => null));
      const found = reply ? reply.data : undefined;
      if (!isWanted || found?.state === "secret") return;
      if (found?.scores) setSkill(found.scores.skill);
      else setTimeout(ask, waitMs, Math.min(waitMs * 1.4, LONGEST_WAIT_MS));
    };
    ask(FIRST_WAIT_MS);
    return () => {
      isWanted = false;
    };
  }, [id]);
  return skill;
}
