import type { Schemas } from "../../api/client";
import { plural } from "../../ui/format";
import { Trend } from "./Trend";

const LATELY = 10;

/** The skill of each recent game. It shows nothing until there is one. */
export function SkillChart({ games }: { games: Schemas["ChartedSkill"][] }) {
  if (games.length === 0) return null;
  const skills = games.map(({ skill }) => skill);
  const latest = skills.slice(-LATELY);
  const average = Math.round(latest.reduce((sum, skill) => sum + skill) / latest.length);
  const best = Math.max(...skills);
  return (
    <>
      <h3>Skill</h3>
      <p class="soft small">
        {latest.length > 1
          ? `${average} on average over your last ${plural(latest.length, "game")}.`
          : `${average} in your first scored game.`}{" "}
        A program measures it: 100 is the best move every time, and 50 is no better than chance.
      </p>
      {games.length > 1 && (
        <Trend
          games={games.map(({ finished_at, skill }) => ({ finished_at, value: skill }))}
          top={100}
          best={best}
          format={String}
          summary={`Skill in your last games: first ${skills[0]}, latest ${skills.at(-1)}, best ${best}.`}
        />
      )}
    </>
  );
}
