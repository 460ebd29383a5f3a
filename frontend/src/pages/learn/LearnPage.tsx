import { MiniTable } from "../../cards/MiniTable";
import { UNSEEN } from "../../rules/cards";
import {
  ALL_VARIANTS,
  briefName,
  fullName,
  isVariant,
  VARIANTS,
  type Variant,
} from "../../rules/variants";
import { usualVariant } from "../../session/preferences";
import { Shortcuts } from "../../table/Shortcuts";
import { LinkButton } from "../../ui/Button";
import { useTitle } from "../../ui/Page";
import { PuzzlesPanel } from "../puzzles/PuzzleLinks";
import NotFoundPage from "../site/NotFoundPage";
import { GUIDES } from "./guides";
import { LessonList } from "./LessonList";
import { Disclosure, Questions, Section } from "./Questions";
import { useWayBack } from "./wayBack";

function Controls({ variant }: { variant?: Variant }) {
  const hasFoundations = !variant || VARIANTS[variant].has_foundations;
  return (
    <Section title="Controls">
      <dl class="panel learn-grid learn-controls">
        <div>
          <dt>Tap or click</dt>
          <dd>
            With Autoplay, the card moves{" "}
            {hasFoundations && "to its foundation if it can, otherwise "}
            to the first pile from the left where it fits. A King prefers an empty pile.
          </dd>
        </div>
        <div>
          <dt>Drag</dt>
          <dd>
            Choose the place yourself. The piles that would take the card light up. If dragging is
            difficult, change what a tap does in <a href="/settings">Settings</a>.
          </dd>
        </div>
        <div>
          <dt>Keyboard</dt>
          <dd>
            A whole game can be played by keyboard, and with a screen reader. Press <kbd>?</kbd> at
            the table to see the keys.
          </dd>
        </div>
      </dl>
      <div class="panel learn-disclosures">
        <Disclosure title="Keyboard shortcuts">
          <Shortcuts />
        </Disclosure>
      </div>
    </Section>
  );
}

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

/** Without a game, it has the lessons of the player's own. */
function Practice({ variant }: { variant?: Variant }) {
  return (
    <div class="learn-grid wide learn-practice">
      <LessonList variant={variant ?? usualVariant()} />
      <PuzzlesPanel variant={variant} />
    </div>
  );
}

function GameGuide({ variant }: { variant: Variant }) {
  const { table } = useWayBack();
  const { pitch, goal, tips } = GUIDES[variant];
  const hasFoundations = VARIANTS[variant].has_foundations;
  return (
    <>
      <header class="learn-head">
        <h1>{fullName(variant)}</h1>
        <p class="soft">{pitch}</p>
        {!table && (
          <LinkButton icon="shuffle" href={`/play/${variant}`}>
            Play a game
          </LinkButton>
        )}
      </header>
      <Practice variant={variant} />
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

const DIFFERENCES: Record<string, (game: Variant) => string> = {
  "Hidden cards": (game) => (VARIANTS[game].hides_cards ? "21" : "None"),
  Foundations: (game) => (VARIANTS[game].has_foundations ? "Four" : "None"),
  "A card goes on": (game) => (VARIANTS[game].by_suit ? "Its suit" : "The other colour"),
  "An empty pile takes": (game) => (VARIANTS[game].any_card_fills ? "Any card" : "A King"),
  "King on Ace": (game) => (VARIANTS[game].king_builds_on_ace ? "Yes" : "No"),
  "Winnable deals": (game) => `${GUIDES[game].winnable}%`,
};

function Comparison() {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: on a phone it scrolls, also by keyboard
    <section class="panel learn-comparison" aria-label="How the games differ" tabIndex={0}>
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
    </section>
  );
}

function Overview() {
  const { search } = useWayBack();
  return (
    <>
      <header class="learn-head">
        <h1>How to play</h1>
        <p class="soft">
          Yukon is a card game for one player. You can learn it in a few minutes, by playing.
        </p>
      </header>
      <Practice />
      <Section title="The games">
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

function Learn({ variant }: { variant?: Variant }) {
  useTitle(variant ? `How to play ${fullName(variant)}` : "How to play");
  const { table, search } = useWayBack();
  return (
    <div class="learn">
      {table && (
        <div class="learn-way-back">
          <LinkButton kind="primary" icon="back" href={table}>
            Back to the game
          </LinkButton>
        </div>
      )}
      <nav class="learn-nav" aria-label="Guides">
        <a href={`/learn${search}`} aria-current={variant ? undefined : "page"}>
          Basics
        </a>
        {ALL_VARIANTS.map((game) => (
          <a
            key={game}
            href={`/learn/${game}${search}`}
            aria-current={game === variant ? "page" : undefined}
          >
            {briefName(game)}
          </a>
        ))}
      </nav>
      {variant ? <GameGuide variant={variant} /> : <Overview />}
      <Controls variant={variant} />
      <Questions />
    </div>
  );
}

export default function LearnPage({ variant }: { variant?: string }) {
  if (!variant) return <Learn />;
  return isVariant(variant) ? <Learn variant={variant} /> : <NotFoundPage />;
}
