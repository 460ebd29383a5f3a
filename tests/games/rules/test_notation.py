import pytest

from games.rules import VARIANTS, NotationError, parse_position
from games.rules.actions import Undo, parse_action


@pytest.mark.parametrize(
    ("variant", "text", "cause"),
    [
        ("hard", "KS / KH", "7 piles joined by /, and this has 2"),
        ("hard", "KS / KH / KD / KC / 1X / - / -", "'1X' in pile 5 is not a card"),
        ("hard", "KS / KH / KD / KC / ?? | QS / - / -", "'\\?\\?' in pile 5"),
        ("hard", "KS / KH / KD / KC / KS / - / -", "KS appears more than once"),
        ("hard", "KS / KH / KD / KC / JS / - / -", "QS is missing"),
        ("hard", "KS / KH / KD / KC /  / - / -", "Pile 5 is blank"),
        ("hard", "KS / KH / KD / KC | / - / - / -", "top card of pile 4 must be face up"),
        ("hard", "JS | QS | KS / KH / KD / KC / - / - / -", "Pile 1 has more than one"),
        ("kings", "KS / KH / KD / KC / - / - / -", "AC, 2C, .* are missing"),
    ],
)
def test_a_bad_position_names_its_fault(variant, text, cause):
    with pytest.raises(NotationError, match=cause):
        parse_position(VARIANTS[variant], text)


@pytest.mark.parametrize("variant", ["medium", "easy"])
def test_face_up_variants_ignore_the_bar(variant):
    position = parse_position(VARIANTS[variant], "QS | KS / KH / KD / KC / - / - / -")
    assert str(position) == "QS KS / KH / KD / KC / - / - / -"


def test_undo_may_carry_a_count():
    assert parse_action("undo:12") == Undo(12)
    assert parse_action("undo:1") == parse_action("undo")


@pytest.mark.parametrize("text", ["", "9S-8", "9S-0", "9s-6", "9S-6\n", "undo:0", "undo:-1", "go"])
def test_a_malformed_action_is_refused(text):
    with pytest.raises(NotationError, match="is not a move"):
        parse_action(text)
