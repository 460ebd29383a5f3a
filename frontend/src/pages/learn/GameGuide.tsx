import { MiniTable } from "../../cards/MiniTable";
import { UNSEEN } from "../../rules/cards";
import { fullName, VARIANTS, type Variant } from "../../rules/variants";
import { LinkButton } from "../../ui/Button";
import { GUIDES } from "./guides";
import { LessonCard } from "./LessonCard";
import { lessonsFor } from "./lessons";
import { Section } from "./Section";
import { useWayBack } from "./useWayBack";

/** Each pile as [the cards that some games deal face down, the cards that all deal face up]. */
const SAMPLE_DEAL = [
  ["", "AS"],
  ["TS", "2S 7H 5C 3D 5S"],
  ["JD KS", "AH QH 9S 8C 3S"],
  ["5H 8H 6C", "7C 5D AC QS 4D"],
  ["JC QD 9C QC", "TD 9D 6D AD 2D"],
  ["JS TH TC 4C 8S", "6S 4S 4H 3C KH"],
  ["9H 3H 8D 2C 6H 7D", "2H KC JH 7S KD"],
] as const;

function Deal({ variant }: { variant: Variant }) {
  const hidden = VARIANTS[variant].hides_cards;
  const piles = SAMPLE_DEAL.map(([under, over]) =>
    `${hidden ? under.replace(/\w\w/g, UNSEEN) : under} ${over}`.trim(),
  );
  return (
    <div class="panel learn-card">
      <div class="learn-felt">
        <MiniTable piles={piles} label="Seven piles, from 1 card on the left to 11 on the right." />
      </div>
      <div class="learn-words">
        <h3>The deal</h3>
        <p class="soft">
          The whole deck goes into seven piles, so there is nothing to draw from.{" "}
          {hidden
            ? "The first pile is one card. The others show five cards each, with 21 hidden under them in all."
            : "Every card is face up from the start."}
        </p>
      </div>
    </div>
  );
}

export function GameGuide({ variant }: { variant: Variant }) {
  const { table } = useWayBack();
  const { pitch, goal, tips } = GUIDES[variant];
  const hasFoundations = VARIANTS[variant].has_foundations;
  return (
    <>
      <header class="learn-head">
        <h1>{fullName(variant)}</h1>
        <p class="soft">{pitch}</p>
        {!table && (
          <LinkButton kind="primary" icon="play" href={`/play/${variant}`}>
            Play a game
          </LinkButton>
        )}
      </header>
      <Section title="From start to finish">
        <div class="learn-grid wide">
          <Deal variant={variant} />
          <div class="panel learn-card">
            <div class={hasFoundations ? "learn-felt learn-foundations" : "learn-felt"}>
              <MiniTable piles={goal.piles} label={goal.label} />
            </div>
            <div class="learn-words">
              <h3>The goal</h3>
              <p class="soft">{goal.text}</p>
            </div>
          </div>
        </div>
      </Section>
      <Section title="The moves">
        <div class="learn-grid learn-lessons">
          {lessonsFor(variant).map((lesson) => (
            <LessonCard key={lesson.title} variant={variant} lesson={lesson} />
          ))}
        </div>
      </Section>
      <Section title="Winning more often">
        <ol class="learn-grid learn-tips">
          {tips.map(({ title, text }) => (
            <li key={title}>
              <h3>{title}</h3>
              <p class="soft">{text}</p>
            </li>
          ))}
        </ol>
      </Section>
    </>
  );
}
