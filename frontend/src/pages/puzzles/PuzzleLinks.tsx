/** The ways into puzzles from other pages. The build also draws these, without a browser. */

import { t } from "@lingui/core/macro";
import { shortName, type Variant } from "../../rules/variants";
import { LinkButton } from "../../ui/Button";
import { hasPuzzles, nextPuzzleLink, PUZZLE_VARIANTS } from "./puzzles";

export function PuzzleButton({ variant, kind }: { variant?: Variant; kind?: "primary" }) {
  return (
    <LinkButton kind={kind} icon="hint" href={nextPuzzleLink(variant)}>
      {t`Solve a puzzle`}
    </LinkButton>
  );
}

/** For Learn: a button for the game that is being read about, or else for each game. */
export function PuzzlesPanel({ variant }: { variant?: Variant }) {
  return (
    <section class="panel puzzles-panel" aria-labelledby="puzzles-title">
      <h2 id="puzzles-title">{t`Puzzles`}</h2>
      <p class="soft">
        {t`Find the best move in a position from a real deal. A puzzle takes about half a minute. They get harder as your rating rises.`}
      </p>
      <div class="row wrap">
        {variant && hasPuzzles(variant) ? (
          <PuzzleButton kind="primary" variant={variant} />
        ) : (
          PUZZLE_VARIANTS.map((game, index) => (
            <LinkButton key={game} kind={index ? "plain" : "primary"} href={nextPuzzleLink(game)}>
              {shortName(game)}
            </LinkButton>
          ))
        )}
      </div>
    </section>
  );
}
