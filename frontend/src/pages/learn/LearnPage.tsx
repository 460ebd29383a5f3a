import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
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
import { formatPercent } from "../../ui/format";
import { Segments } from "../../ui/forms";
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
    <Section title={t({ message: "Controls", comment: "A heading: the ways to move cards." })}>
      <dl class="panel learn-grid learn-controls">
        <div>
          <dt>{t`Tap or click`}</dt>
          <dd>
            {hasFoundations
              ? t`With Autoplay, the card moves to its foundation if it can, otherwise to the first pile from the left where it fits.`
              : t`With Autoplay, the card moves to the first pile from the left where it fits.`}{" "}
            {t`A King prefers an empty pile.`}
          </dd>
        </div>
        <div>
          <dt>{t({ message: "Drag", comment: "A heading: dragging a card." })}</dt>
          <dd>
            <Trans>
              Choose the place yourself. The piles that would take the card light up. If dragging is
              difficult, change what a tap does in <a href="/settings">Settings</a>.
            </Trans>
          </dd>
        </div>
        <div>
          <dt>{t`Keyboard`}</dt>
          <dd>
            <Trans>
              A whole game can be played by keyboard, and with a screen reader. Press <kbd>?</kbd>{" "}
              at the table to see the keys.
            </Trans>
          </dd>
        </div>
      </dl>
      <div class="panel learn-disclosures">
        <Disclosure title={t`Keyboard shortcuts`}>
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
        <MiniTable
          piles={piles}
          label={t`Seven piles, from 1 card on the left to 11 on the right.`}
        />
      </div>
      <div class="learn-words">
        <h3>{t`The deal`}</h3>
        <p class="soft">
          {t`The whole deck goes into seven piles, so there is nothing to draw from.`}{" "}
          {hidden
            ? t`The first pile is one card. The others show five cards each, with 21 hidden under them in all.`
            : t`Every card is face up from the start.`}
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
            {t`Play a game`}
          </LinkButton>
        )}
      </header>
      <Practice variant={variant} />
      <Section title={t`From start to finish`}>
        <div class="learn-grid wide">
          <Deal variant={variant} />
          <div class="panel learn-card">
            <div class={hasFoundations ? "learn-felt learn-foundations" : "learn-felt"}>
              <MiniTable piles={goal.piles} label={goal.label} />
            </div>
            <div class="learn-words">
              <h3>{t`The goal`}</h3>
              <p class="soft">{goal.text}</p>
            </div>
          </div>
        </div>
      </Section>
      <Section title={t`Winning more often`}>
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

const DIFFERENCES: [name: string, describe: (game: Variant) => string][] = [
  [t`Hidden cards`, (game) => (VARIANTS[game].hides_cards ? "21" : "0")],
  [t`Foundations`, (game) => (VARIANTS[game].has_foundations ? "4" : "0")],
  [
    t({
      message: "A card goes on",
      comment: "Heads a row whose cells are: Its suit, The other colour.",
    }),
    (game) =>
      VARIANTS[game].by_suit
        ? t({ message: "Its suit", comment: "A cell in the row: A card goes on." })
        : t({ message: "The other colour", comment: "A cell in the row: A card goes on." }),
  ],
  [
    t({
      message: "An empty pile takes",
      comment: "Heads a row whose cells are: Any card, A King.",
    }),
    (game) =>
      VARIANTS[game].any_card_fills
        ? t({ message: "Any card", comment: "A cell in the row: An empty pile takes." })
        : t({ message: "A King", comment: "A cell in the row: An empty pile takes." }),
  ],
  [
    t({ message: "King on Ace", comment: "Heads a row: whether a King can go on an Ace." }),
    (game) =>
      VARIANTS[game].king_builds_on_ace
        ? t({ message: "Yes", context: "the rules allow it" })
        : t({ message: "No", context: "the rules forbid it" }),
  ],
  [t`Winnable deals`, (game) => formatPercent(GUIDES[game].winnable)],
];

function Comparison() {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: on a phone it scrolls, also by keyboard
    <section class="panel learn-comparison" aria-label={t`How the games differ`} tabIndex={0}>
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
          {DIFFERENCES.map(([name, describe]) => (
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
        <h1>{t`How to play`}</h1>
        <p class="soft">
          {t`Yukon is a card game for one player. You can learn it in a few minutes, by playing.`}
        </p>
      </header>
      <Practice />
      <Section title={t({ message: "The games", comment: "A heading: the kinds of Yukon." })}>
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
  useTitle(variant ? t`How to play ${{ game: fullName(variant) }}` : t`How to play`);
  const { table, search } = useWayBack();
  return (
    <div class="learn">
      {table && (
        <div class="learn-way-back">
          <LinkButton kind="primary" icon="back" href={table}>
            {t`Back to the game`}
          </LinkButton>
        </div>
      )}
      <nav
        class="learn-nav"
        aria-label={t({ message: "Guides", comment: "Names the tabs of How to play." })}
      >
        <Segments>
          {" "}
          <a href={`/learn${search}`} aria-current={variant ? undefined : "page"}>
            {t({ message: "Basics", comment: "A tab of How to play. Keep it short." })}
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
        </Segments>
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
