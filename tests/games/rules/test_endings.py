import json

import pytest

from games.rules import VARIANTS, parse_position
from games.rules.moves import Impasse, can_finish, way_forward
from tests.support.positions import CIRCLING, DATA, LABELLED_VARIANTS, labelled, run_of


def position(text, variant="hard"):
    return parse_position(VARIANTS[variant], text)


def test_moves_that_lead_nowhere_are_circling():
    assert way_forward(position(CIRCLING)) is Impasse.CIRCLING


def test_past_its_cap_the_search_says_nothing():
    assert way_forward(position(CIRCLING), cap=1) is None


def test_a_win_by_moves_that_could_be_taken_back_is_not_circling():
    stacked = f"{run_of('S', 'H')} {run_of('H', 'S')} / {run_of('C', 'D')} / {run_of('D', 'C')}"
    way = way_forward(position(f"{stacked} / - / - / - / -", "kings"))
    assert way.card == "KH"


def test_a_won_game_is_neither_stuck_nor_circling():
    assert way_forward(position("- / - / - / - / - / - / -")) is None


@pytest.mark.parametrize("variant", LABELLED_VARIANTS)
def test_no_winnable_position_is_an_impasse(variant):
    for text in labelled(f"{variant}-midgame", "winnable"):
        assert not isinstance(way_forward(position(text, variant)), Impasse)


@pytest.mark.parametrize(
    ("text", "finishes"),
    [
        ("KS QS / KH / KD / KC / - / - / -", True),
        ("QS KS / KH / KD / KC / - / - / -", False),
        ("KS | QS / KH / KD / KC / - / - / -", False),
    ],
    ids=["in order", "a low card under a high one", "a card face down"],
)
def test_auto_complete_needs_every_card_face_up_and_in_reach(text, finishes):
    assert can_finish(position(text)) == finishes


def test_the_impasses_that_the_page_is_tested_against_hold_here():
    for case in json.loads((DATA / "positions" / "impasses.json").read_text()):
        way = way_forward(position(case["position"], case["variant"]))
        assert (way.value if isinstance(way, Impasse) else None) == case["impasse"]
