import statistics
from collections import defaultdict

import pytest

from games.rules import VARIANTS, parse_position
from solver import GRADED_VARIANTS, GRADES, blind_win_share, grade
from tests.solver.answers import positions
from tests.support.positions import CIRCLING, ONE_TURN_FROM_HOME


def share(position, tries=100, seed=1):
    name = position.variant.name
    return blind_win_share(name, position.piles, position.face_down, tries=tries, seed=seed)


@pytest.mark.slow
@pytest.mark.parametrize("variant", GRADED_VARIANTS)
def test_every_grade_is_common_and_predicts_other_tries(variant):
    shares = defaultdict(list)
    for deal in positions(f"{variant}-deals", "winnable")[:200]:
        shares[grade(variant, deal.piles, deal.face_down).name].append(share(deal, tries=20))
    assert min(len(shares[name]) for name in GRADES) >= 15
    means = [statistics.mean(shares[name]) for name in GRADES]
    assert means == sorted(means, reverse=True)
    assert means[0] > 1 / 3
    assert means[-1] < 0.05


def test_a_deal_always_gets_the_same_grade():
    deals = positions("kings-deals", "winnable")[:5]
    grades = [grade("kings", deal.piles, deal.face_down) for deal in deals]
    assert [(found.name, found.win_share) for found in grades] == [
        ("hard", 0.0),
        ("moderate", 0.095),
        ("tough", 0.04),
        ("tough", 0.025),
        ("tough", 0.02),
    ]


@pytest.mark.parametrize("variant", ["medium", "easy"])
def test_face_up_deals_have_no_grade_since_nearly_every_try_wins(variant):
    deals = positions(f"{variant}-deals")[:30]
    assert variant not in GRADED_VARIANTS
    assert grade(variant, deals[0].piles, deals[0].face_down) is None
    assert statistics.mean(share(deal, tries=20) for deal in deals) > 0.97


@pytest.mark.parametrize(("text", "expected"), [(ONE_TURN_FROM_HOME, 1), (CIRCLING, 0)])
def test_a_sure_win_and_a_sure_loss(text, expected):
    assert share(parse_position(VARIANTS["hard"], text)) == expected


def test_the_player_cannot_see_face_down_cards():
    """Either King can take the empty pile, and only the one that lies on the Six wins."""
    table = "{} | KS / {} | KC / - / 7C / 8C / JC TC / QS QC"
    one_way = parse_position(VARIANTS["hard"], table.format("6C", "9C"))
    other_way = parse_position(VARIANTS["hard"], table.format("9C", "6C"))
    outcomes = {(share(one_way, 1, seed), share(other_way, 1, seed)) for seed in range(30)}
    assert outcomes == {(0, 1), (1, 0)}


def test_the_seed_chooses_the_tries():
    deal = positions("hard-deals")[0]
    assert share(deal, seed=1) == share(deal, seed=1)
    assert len({share(deal, seed=seed) for seed in (-1, 0, 1, 2**70 + 2)}) > 1


def test_no_tries_is_refused():
    with pytest.raises(ValueError, match="number of tries"):
        share(positions("hard-deals")[0], tries=0)
