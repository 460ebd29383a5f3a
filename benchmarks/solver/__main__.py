"""Prints the solver tables of docs/developers/performance.md, and fails on any wrong answer."""

import argparse

from benchmarks.solver.careful import check_fairness, check_strength
from benchmarks.solver.grades import check_grades
from benchmarks.solver.limits import check_limits
from benchmarks.solver.odds import time_odds
from benchmarks.solver.rivals import compare
from benchmarks.solver.speed import time_labelled_files, time_shuffles
from games.rules import VARIANTS
from solver import GRADED_VARIANTS, GRADES


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.solver", description=__doc__)
    parser.add_argument(
        "table",
        nargs="?",
        default="compare",
        choices=("compare", "files", "shuffles", "limits", "grades", "odds", "careful", "fair"),
        help="what to measure (default: compare, beside a plain search and KPatience)",
    )
    parser.add_argument(
        "--deals",
        type=int,
        help="default: 200 for compare, 10000 for shuffles, 500 for grades, 100 for odds, "
        "1000 for careful, and 20 a grade for fair",
    )
    parser.add_argument(
        "--variant", choices=GRADED_VARIANTS, help="for shuffles, grades, careful and fair"
    )
    parser.add_argument("--grade", choices=GRADES, help="for fair")
    parser.add_argument("--seed", type=int, default=1, help="for fresh deals (default 1)")
    options = parser.parse_args()
    if options.deals is not None and options.deals < 1:
        parser.error("--deals must be at least 1.")
    variants = [options.variant] if options.variant else GRADED_VARIANTS
    any_variants = [options.variant] if options.variant else list(VARIANTS)
    match options.table:
        case "compare":
            compare(options.deals or 200)
        case "files":
            time_labelled_files()
        case "shuffles":
            time_shuffles(options.deals or 10_000, options.seed, any_variants)
        case "limits":
            check_limits()
        case "grades":
            check_grades(options.deals or 500, options.seed, any_variants)
        case "odds":
            time_odds(options.deals or 100, options.seed)
        case "careful":
            check_strength(options.deals or 1000, options.seed, variants)
        case "fair":
            grades = [options.grade] if options.grade else GRADES
            check_fairness(options.deals or 20, options.seed, variants, grades)


if __name__ == "__main__":
    main()
