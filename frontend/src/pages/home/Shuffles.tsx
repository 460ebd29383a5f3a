import { useState } from "preact/hooks";
import { MiniTable } from "../../cards/MiniTable";
import { ALL_VARIANTS, briefName, shortName, VARIANTS, type Variant } from "../../rules/variants";
import { preferences, setPreference } from "../../session/preferences";
import { Choice } from "../../ui/Choice";
import { listOf } from "../../ui/format";
import { Switch } from "../../ui/Switch";
import { GRADE_OPTIONS, type Grade } from "../common/deals";
import "./Shuffles.css";

const GRADED = ALL_VARIANTS.filter((variant) => VARIANTS[variant].hides_cards);

export function Shuffles() {
  const [grade, setGrade] = useState<Grade | "">("");
  const { winnable } = preferences.value;
  const link = (variant: Variant) =>
    winnable && grade && GRADED.includes(variant)
      ? `/play/${variant}?grade=${grade}`
      : `/play/${variant}`;
  return (
    <section class="stack shuffles">
      <div class="spread">
        <h2>Deal a shuffle</h2>
        <a href="/learn">How to play</a>
      </div>
      <div class="shuffle-tiles">
        {ALL_VARIANTS.map((variant) => (
          <a key={variant} class="shuffle-tile" href={link(variant)}>
            <div class="shuffle-felt">
              <MiniTable piles={VARIANTS[variant].tile} />
            </div>
            <h3>{shortName(variant)}</h3>
            <p class="soft small">{VARIANTS[variant].tagline}</p>
          </a>
        ))}
      </div>
      <div class="panel shuffle-options">
        <Switch
          label="Winnable deals"
          hint={winnable ? "Every deal is proved winnable." : "Plain shuffles: some can't be won."}
          checked={winnable}
          onChange={(on) => setPreference("winnable", on)}
        />
        {winnable && (
          <Choice<Grade | "">
            label={`Grade, for ${listOf(GRADED.map(briefName))}`}
            options={GRADE_OPTIONS}
            value={grade}
            onChange={setGrade}
          />
        )}
      </div>
    </section>
  );
}
