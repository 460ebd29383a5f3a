import pytest

from games.rules import DECK, VARIANTS, Position, parse_position
from tests.solver.answers import answer, positions, wins
from tests.support.positions import CIRCLING, DATA, ONE_MOVE_FROM_STUCK, run_of

FILES = sorted(file.stem for file in (DATA / "positions").glob("*.tsv"))
RUNS = [run_of("S", "H"), run_of("H", "S"), run_of("C", "D"), run_of("D", "C")]


@pytest.mark.slow
@pytest.mark.parametrize("name", FILES)
def test_every_labelled_position_is_settled_rightly(name):
    winnable, lost = positions(name, "winnable"), positions(name, "lost")
    assert winnable or lost
    for position in winnable:
        found = answer(position)
        assert found.verdict == "winnable", position
        assert wins(position, found.line), position
    for position in lost:
        found = answer(position)
        assert (found.verdict, found.line) == ("lost", ()), position


def test_bench_node_counts():
    """Any change to the search moves these. Update them once the benchmarks show it is no worse."""
    counts = {
        name: sum(answer(position).nodes for position in positions(name)[:200])
        for name in ("kings-deals", "hard-kpatience", "medium-deals", "easy-deals")
    }
    assert counts == {
        "kings-deals": 65404,
        "hard-kpatience": 87605,
        "medium-deals": 69179,
        "easy-deals": 72788,
    }


@pytest.mark.parametrize(
    ("variant", "text"),
    [("hard", "- / - / - / - / - / - / -"), ("kings", " / ".join([*RUNS, "-", "-", "-"]))],
)
def test_a_won_position_is_winnable_with_no_moves_and_no_budget(variant, text):
    found = answer(parse_position(VARIANTS[variant], text), nodes=0)
    assert (found.verdict, found.line) == ("winnable", ())


def test_runs_lying_on_aces_move_to_empty_piles():
    stacked = " ".join([RUNS[0], RUNS[1], RUNS[2], RUNS[3]])
    position = parse_position(VARIANTS["kings"], stacked + " / -" * 6)
    line = answer(position).line
    assert len(line) == 3
    assert wins(position, line)


@pytest.mark.parametrize("text", [CIRCLING, ONE_MOVE_FROM_STUCK])
def test_moves_that_lead_nowhere_are_a_loss(text):
    assert answer(parse_position(VARIANTS["hard"], text)).verdict == "lost"


@pytest.mark.parametrize(
    ("variant", "cards", "hidden", "verdict"),
    [
        ("hard", DECK[::-1], 51, "winnable"),
        ("hard", DECK, 51, "lost"),
        ("kings", DECK[::-1], 51, "lost"),
        ("medium", DECK[::-1], 0, "winnable"),
        ("easy", DECK, 0, "winnable"),
    ],
)
def test_the_whole_deck_in_one_pile(variant, cards, hidden, verdict):
    position = Position(VARIANTS[variant], (*[()] * 6, cards), (*[0] * 6, hidden))
    found = answer(position)
    assert found.verdict == verdict
    assert wins(position, found.line) == (verdict == "winnable")
