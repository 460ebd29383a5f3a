"""Our solver on the labelled positions and on fresh shuffles, and each variant's winnable share."""

import math
import statistics
from collections.abc import Sequence
from itertools import islice

from benchmarks.solver.runs import Run, count_wrong, describe, print_heading, print_row, run_solver
from benchmarks.solver.samples import FOLDER, labelled, shuffles
from games.rules import VARIANTS

HINT_MS = 20
COLUMNS = ("Settled", "Median", "Mean", "Slowest", f"Within {HINT_MS} ms", "Median line")


def time_labelled_files() -> None:
    print_heading("Set", *COLUMNS)
    for file in sorted(FOLDER.glob("*.tsv")):
        positions, labels = zip(*labelled(file.stem), strict=True)
        runs = [run_solver(position) for position in positions]
        if wrong := count_wrong(runs, labels):
            raise SystemExit(f"{wrong} verdicts disagree with the labels in {file.name}.")
        print_row(file.stem, *_cells(runs))


def time_shuffles(deals: int, seed: int, variants: Sequence[str] = tuple(VARIANTS)) -> None:
    print_heading("Variant", *COLUMNS, "Winnable", "95% interval")
    for variant in variants:
        runs = [run_solver(deal) for deal in islice(shuffles(variant, seed), deals)]
        won = sum(run.verdict == "winnable" for run in runs)
        not_lost = sum(run.verdict != "lost" for run in runs)
        # An unknown deal counts as lost for the lower end and as winnable for the upper.
        low, high = wilson_interval(won, deals)[0], wilson_interval(not_lost, deals)[1]
        print_row(variant, *_cells(runs), f"{won / deals:.2%}", f"{low:.2%} to {high:.2%}")


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    z = statistics.NormalDist().inv_cdf(0.975)
    centre = successes + z**2 / 2
    margin = z * math.sqrt(successes * (trials - successes) / trials + z**2 / 4)
    return (centre - margin) / (trials + z**2), (centre + margin) / (trials + z**2)


def _cells(runs: Sequence[Run]) -> list[str]:
    lines = [run.moves for run in runs if run.verdict == "winnable"]
    quick = sum(run.verdict != "unknown" and run.ms <= HINT_MS for run in runs)
    return [
        *describe(runs),
        f"{max(run.ms for run in runs):,.0f} ms",
        f"{quick / len(runs):.2%}",
        str(statistics.median_high(lines)) if lines else "-",
    ]
