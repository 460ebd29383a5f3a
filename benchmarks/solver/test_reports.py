from collections.abc import Callable
from functools import partial

import pytest

from benchmarks.solver.careful import check_strength
from benchmarks.solver.grades import check_grades
from benchmarks.solver.odds import time_odds
from benchmarks.solver.speed import time_shuffles, wilson_interval
from games.rules import VARIANTS
from solver import GRADED_VARIANTS


@pytest.mark.parametrize(
    ("successes", "expected"), [(0, (0, 0.2775)), (5, (0.2366, 0.7634)), (10, (0.7225, 1))]
)
def test_the_interval_for_ten_trials(successes: int, expected: tuple[float, float]) -> None:
    assert wilson_interval(successes, 10) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("measure", [time_shuffles, check_grades])
def test_a_benchmark_reports_on_every_variant(
    measure: Callable[..., None], capsys: pytest.CaptureFixture[str]
) -> None:
    measure(deals=2, seed=1)
    rows = capsys.readouterr().out.splitlines()[3:]
    assert {row.split()[1] for row in rows} == set(VARIANTS)


@pytest.mark.parametrize("measure", [partial(time_odds, worlds=10), check_strength])
def test_a_benchmark_of_the_odds_reports_on_the_variants_with_hidden_cards(
    measure: Callable[..., None], capsys: pytest.CaptureFixture[str]
) -> None:
    measure(deals=1, seed=1)
    rows = capsys.readouterr().out.splitlines()[3:]
    assert tuple(row.split()[1] for row in rows) == GRADED_VARIANTS
