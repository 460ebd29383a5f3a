import { useState } from "preact/hooks";
import { MiniTable } from "../../cards/MiniTable";
import { VARIANTS, type Variant } from "../../rules/variants";
import { preferences, setPreference } from "../../session/preferences";
import { Choice } from "../../ui/Choice";
import { Switch } from "../../ui/Switch";
import { GRADE_OPTIONS, type Grade } from "../common/GradeBadge";
import { ALL_VARIANTS, shortName } from "../common/variants";
import "./Shuffles.css";

const TILES: Record<Variant, { blurb: string; piles: string[] }> = {
  kings: {
    blurb: "Build four runs, King to Ace.",
    piles: ["KS QH JC", "?? AC KH", "?? ?? TD"],
  },
  hard: { blurb: "The classic, with hidden cards.", piles: ["?? 9H 4S", "?? ?? TS", "?? 7D AC"] },
  medium: { blurb: "All face up: pure planning.", piles: ["5C JD 8S", "2H QC", "6S 3D 9H"] },
  easy: { blurb: "Relaxed: any card fills a gap.", piles: ["8D 7C 6H", "", "QS JH"] },
};

export function Shuffles() {
  const [grade, setGrade] = useState<Grade | "">("");
  const { winnable } = preferences.value;
  const link = (variant: Variant) =>
    winnable && grade && VARIANTS[variant].hasFaceDownCards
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
              <MiniTable piles={TILES[variant].piles} />
            </div>
            <h3>{shortName(variant)}</h3>
            <p class="soft small">{TILES[variant].blurb}</p>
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
            label="Grade, for Kings and Hard"
            options={GRADE_OPTIONS}
            value={grade}
            onChange={setGrade}
          />
        )}
      </div>
    </section>
  );
}
