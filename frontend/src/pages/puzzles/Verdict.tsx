/** After an answer: the best move and a worse one on the table, their odds, and why. */

import { t } from "@lingui/core/macro";
import { useEffect, useMemo, useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { api, unwrap } from "../../api/client";
import { type Move, parseMove, stepFor, takeStep } from "../../rules/moves";
import type { Position } from "../../rules/position";
import { VARIANTS } from "../../rules/variants";
import type { Tags } from "../../table/Cards";
import { Dock } from "../../table/Dock";
import { moveName } from "../../table/speech";
import { Button } from "../../ui/Button";
import { formatNumber, formatPercent } from "../../ui/format";
import { attempt } from "../../ui/Toasts";
import { useIsNew } from "../play/Screen";
import { tableOf } from "../play/start";
import { nextPuzzleLink, type Outcome, type Puzzle } from "./puzzles";

const STEP_MS = 1100;

const percent = (odds: number) => formatPercent(Math.round(100 * odds));

interface Option {
  label: string;
  moves: Move[];
  odds: number;
  isRight: boolean;
}

/** The right moves first, and the worse one last. */
function optionsOf(outcome: Outcome): Option[] {
  const option = (label: string, texts: string[], odds: number, isRight: boolean): Option => {
    return { label, moves: texts.flatMap((text) => parseMove(text) ?? []), odds, isRight };
  };
  const { right, choice, odds, best, best_odds, worse, worse_odds } = outcome;
  const own = option(
    t({
      message: "Your move",
      comment: "Labels the move that the player made. It does not mean: your turn.",
    }),
    choice,
    odds,
    right,
  );
  if (!right) return [option(t`Best move`, best, best_odds, true), own];
  const others =
    String(choice) === String(best)
      ? []
      : [
          option(
            t({ message: "Also right", comment: "Labels another correct move." }),
            best,
            best_odds,
            true,
          ),
        ];
  return [own, ...others, option(t`A worse move`, worse, worse_odds, false)];
}

function after(position: Position, move: Move): Position {
  const step = stepFor(position, move);
  return step ? takeStep(position, step) : position;
}

function tagsOf(options: Option[], shown: Option): Tags {
  const tags: Tags = {};
  // Two options may move one card, which then has the tag of the one that is shown.
  for (const { label, moves, odds, isRight } of [...options, shown]) {
    const [text, tone] = [percent(odds), isRight ? "best" : "ruinous"];
    for (const { card } of moves.slice(-1))
      tags[card] = { text, tone, reading: `${label}: ${text}` };
  }
  return tags;
}

/** What the table and the dock show of an outcome. A choice of several moves is stepped through. */
export function useVerdict(start: Position, outcome: Outcome | null) {
  const options = useMemo(() => (outcome ? optionsOf(outcome) : []), [outcome]);
  const [view, setView] = useState<{ option?: Option; step: number }>({ step: 0 });
  const isCurrent = options.some((option) => option === view.option);
  const { option: shown, step } = isCurrent ? view : { option: options[0], step: 0 };
  const position = useMemo(
    () => shown?.moves.slice(0, step).reduce(after, start) ?? start,
    [shown, step],
  );
  useEffect(() => {
    if (!shown || step + 1 >= shown.moves.length) return;
    const timer = setTimeout(() => setView({ option: shown, step: step + 1 }), STEP_MS);
    return () => clearTimeout(timer);
  }, [shown, step]);
  if (!outcome || !shown) return null;

  const other = options.find(({ isRight }) => isRight !== shown.isRight);
  const [own, rival] = [shown.moves[step], step === 0 ? other?.moves[0] : undefined];
  return {
    outcome,
    options,
    shown,
    show: (option: Option) => setView({ option, step: 0 }),
    table: {
      position,
      suggestion: shown.isRight ? own : rival,
      mistake: shown.isRight ? rival : own,
      tags: tagsOf(options, shown),
      silent: true,
    },
  };
}

function titleOf(isRight: boolean, points: number | null): string {
  if (points === null) return isRight ? t`Right!` : t`There is a better move`;
  const change = formatNumber(points, { signDisplay: "always" });
  return isRight ? t`Right! Rating ${change}` : t`There is a better move. Rating ${change}`;
}

type VerdictProps = NonNullable<ReturnType<typeof useVerdict>> & {
  puzzle: Puzzle;
  /** What this answer did to the player's rating, if it was rated. */
  change: number | null;
  onRetry: () => void;
};

export function Verdict({ puzzle, outcome, options, shown, show, change, onRetry }: VerdictProps) {
  const { route } = useLocation();
  const [busy, setBusy] = useState(false);
  const isNew = useIsNew();
  const playOut = async () => {
    setBusy(true);
    const params = { path: { id: puzzle.id } };
    await attempt(async () =>
      route(tableOf(await unwrap(api.POST("/api/v1/puzzles/{id}/play", { params })))),
    );
    setBusy(false);
  };
  return (
    <div class="puzzle-verdict" data-new={isNew || undefined}>
      <Dock
        icon={outcome.right ? "check" : "close"}
        title={titleOf(outcome.right, change)}
        text={
          outcome.right
            ? [t`Compare it with a worse move.`, outcome.reason].join(" ")
            : outcome.reason
        }
      >
        <fieldset class="puzzle-options">
          <legend class="soft">
            {VARIANTS[puzzle.variant].by_suit
              ? t`The chance that the move keeps the win`
              : t`The chance that the game can still be won`}
          </legend>
          {options.map((option) => (
            <button
              key={option.label}
              type="button"
              data-right={option.isRight}
              aria-pressed={option === shown}
              onClick={() => show(option)}
            >
              <span>
                {option.label} <strong>{percent(option.odds)}</strong>
              </span>{" "}
              <small>{option.moves.map(moveName).join(", ")}</small>
            </button>
          ))}
        </fieldset>
        {!outcome.right && <Button onClick={onRetry}>{t`Try again`}</Button>}
        <Button busy={busy} onClick={playOut}>
          {t`Play from here`}
        </Button>
        <Button kind="primary" onClick={() => route(nextPuzzleLink(puzzle.variant), true)}>
          {t`Next puzzle`}
        </Button>
      </Dock>
    </div>
  );
}
