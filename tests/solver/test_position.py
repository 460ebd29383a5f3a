import math

import pytest

from solver import blind_win_share, grade, is_fair, odds, play_carefully, solve

EMPTY = [[]] * 6
FACE_UP = [0] * 7


@pytest.mark.parametrize(
    "ask",
    [
        solve,
        grade,
        odds,
        play_carefully,
        is_fair,
        lambda *position: blind_win_share(*position, tries=1, seed=0),
    ],
)
@pytest.mark.parametrize(
    ("variant", "piles", "face_down", "message"),
    [
        ("spider", [["KS"], *EMPTY], FACE_UP, "Unknown variant 'spider'"),
        ("hard", EMPTY, FACE_UP, "seven piles"),
        ("hard", [["KS"], *EMPTY], [0] * 8, "seven piles"),
        ("hard", [["??"], *EMPTY], FACE_UP, r"Unknown card '\?\?'"),
        ("hard", [[["KS"]], *EMPTY], FACE_UP, "Unknown card"),
        ("easy", [["KS", "KS"], *EMPTY], FACE_UP, "KS is in the position twice"),
        ("hard", [["JS", "KS"], *EMPTY], FACE_UP, "QS is missing"),
        ("kings", [["KS"], *EMPTY], FACE_UP, "AC is missing"),
        ("hard", [["QS", "KS"], *EMPTY], [2, *FACE_UP[1:]], "Pile 1 cannot have 2 face-down"),
        ("hard", [["QS", "KS"], *EMPTY], [-1, *FACE_UP[1:]], "Pile 1 cannot have -1 face-down"),
        ("hard", [["QS", "KS"], *EMPTY], [0.5, *FACE_UP[1:]], "Pile 1 cannot have 0.5 face-down"),
        ("hard", [["KS"], *EMPTY], [*FACE_UP[1:], 1], "Pile 7 cannot have 1 face-down"),
        ("medium", [["QS", "KS"], *EMPTY], [1, *FACE_UP[1:]], "face-down cards in medium"),
    ],
)
def test_an_impossible_position_is_refused_with_the_cause(ask, variant, piles, face_down, message):
    with pytest.raises(ValueError, match=message):
        ask(variant, piles, face_down)


@pytest.mark.parametrize("budget", [{"seconds": -1}, {"seconds": math.nan}, {"nodes": -1}])
def test_an_impossible_budget_is_refused(budget):
    with pytest.raises(ValueError, match="budget must be 0 or more"):
        solve("hard", [["KS"], *EMPTY], FACE_UP, **budget)


@pytest.mark.parametrize("budget", [{"seconds": None}, {"seconds": math.inf}, {"nodes": 10**30}])
def test_a_budget_may_be_boundless(budget):
    assert solve("hard", [["QS", "KS"], *EMPTY], FACE_UP, **budget).line == ("KS-2", "QS-F", "KS-F")
