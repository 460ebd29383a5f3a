import { MiniTable } from "../../cards/MiniTable";
import { ALL_VARIANTS, briefName, fullName, VARIANTS, type Variant } from "../../rules/variants";
import { GUIDES } from "./guides";
import { LessonCard } from "./LessonCard";
import { DIG } from "./lessons";
import { Section } from "./Section";
import { useWayBack } from "./useWayBack";
import "./Overview.css";

const NUMBERS = "No One Two Three Four Five Six Seven Eight Nine".split(" ");

const DIFFERENCES: Record<string, (game: Variant) => string> = {
  "Hidden cards": (game) => (VARIANTS[game].hides_cards ? "21" : "None"),
  Foundations: (game) => (VARIANTS[game].has_foundations ? "Four" : "None"),
  "A gap takes": (game) => (VARIANTS[game].any_card_fills ? "Any card" : "A King"),
  "King on Ace": (game) => (VARIANTS[game].king_builds_on_ace ? "Yes" : "No"),
  "Winnable shuffles": (game) => `${GUIDES[game].winnable}%`,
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
                {briefName(game)}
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
      <Section title={`${NUMBERS[ALL_VARIANTS.length] ?? ALL_VARIANTS.length} games`}>
        <div class="learn-grid wide">
          {ALL_VARIANTS.map((game) => (
            <a key={game} class="panel learn-game" href={`/learn/${game}${search}`}>
              <div class="learn-felt">
                <MiniTable piles={GUIDES[game].emblem} />
              </div>
              <div class="learn-words">
                <h3>{fullName(game)}</h3>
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
