import pytest

from games.help.hints import describe, most_promising_move
from games.rules import VARIANTS, parse_move, parse_position


def position(text):
    return parse_position(VARIANTS["hard"], text)


@pytest.mark.parametrize(
    ("text", "move", "reason"),
    [
        ("KS / - / - / - / - / - / -", "KS-F", "Wins the game."),
        ("QS | KS / - / - / - / - / - / -", "KS-2", "Turns up a hidden card."),
        ("KS QS JS TS / - / - / - / - / - / -", "TS-F", "Sends the 10♠ home."),
        ("QH / KS / KH / - / - / - / -", "QH-2", "Empties a pile."),
        ("QS KS / - / - / - / - / - / -", "KS-2", "Frees the Q♠ to go home."),
        ("KH KS / JH QS QH / - / - / - / - / -", "KS-3", "Uncovers the K♥ for the Q♠."),
        ("QH KH KS / - / - / - / - / - / -", "KS-2", "Gives the K♠ a pile of its own."),
    ],
)
def test_a_reason_says_what_the_move_achieves(text, move, reason):
    assert describe(position(text), parse_move(move)) == reason


def test_the_most_promising_move_digs_in_the_deepest_pile():
    table = position("QH | KH / JS QS | KS / KD / - / - / - / -")
    assert most_promising_move(table).card == "KS"
