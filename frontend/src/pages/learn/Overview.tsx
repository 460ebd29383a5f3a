import { MiniTable } from "../../cards/MiniTable";
import { VARIANTS, type Variant } from "../../rules/variants";
import { ALL_VARIANTS } from "../common/variants";
import { GUIDES } from "./guides";
import { LessonCard } from "./LessonCard";
import { DIG } from "./lessons";
import { Section } from "./Section";
import { useWayBack } from "./useWayBack";
import { WINNABLE_PERCENT } from "./winnable";
import "./Overview.css";

const DIFFERENCES: Record<string, (game: Variant) => string> = {
  "Hidden cards": (game) => (VARIANTS[game].hasFaceDownCards ? "21" : "None"),
  Foundations: (game) => (VARIANTS[game].hasFoundations ? "Four" : "None"),
  "A gap takes": (game) => (VARIANTS[game].anyCardFillsGap ? "Any card" : "A King"),
  "King on Ace": (game) => (VARIANTS[game].kingBuildsOnAce ? "Yes" : "No"),
  "Winnable shuffles": (game) => `${WINNABLE_PERCENT[game]}%`,
};

function Comparison() {
  return (
    <div class="panel learn-comparison">
      <table>
        <thead>
          <tr>
            <td />
            {ALL_VARIANTS.map((game) => (
              <th key={game} scope="col">
                {GUIDES[game].shortName}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {Object.entries(DIFFERENCES).map(([name, describe]) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              {ALL_VARIANTS.map((game) => (
                <td key={game}>{describe(game)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function Overview() {
  const { search } = useWayBack();
  return (
    <>
      <header class="learn-head">
        <h1>How to play</h1>
        <p class="soft">
          Yukon is solitaire with the whole deck on the table. You build down in alternating
          colours, as you may be used to, but one rule changes everything.
        </p>
      </header>
      <Section title="The rule to know">
        <div class="learn-spotlight">
          <LessonCard variant="kings" lesson={DIG} />
        </div>
      </Section>
      <Section title="Four games">
        <div class="learn-grid wide">
          {ALL_VARIANTS.map((game) => (
            <a key={game} class="panel learn-game" href={`/learn/${game}${search}`}>
              <div class="learn-felt">
                <MiniTable piles={GUIDES[game].emblem} />
              </div>
              <div class="learn-words">
                <h3>{VARIANTS[game].name}</h3>
                <p class="soft small">{GUIDES[game].pitch}</p>
              </div>
            </a>
          ))}
        </div>
        <Comparison />
      </Section>
    </>
  );
}
