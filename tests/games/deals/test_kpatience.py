import pytest

from games.deals.files import read_positions
from games.rules import VARIANTS, parse_position
from tests.support.deal_files import DEALS, SAVINGS, complaint, read

SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
RANKS = {"A": "ace", "2": "two", "3": "three", "4": "four", "5": "five", "6": "six", "7": "seven"}
RANKS |= {"8": "eight", "9": "nine", "T": "ten", "J": "jack", "Q": "queen", "K": "king"}


def move(pile, height, cards, turn=""):
    tags = (f'<card suit="{SUITS[suit]}" rank="{RANKS[rank]}" {turn}/>\n' for rank, suit in cards)
    return f'<move pile="{pile}" position="{height}">\n{"".join(tags)}</move>\n'


def saved_game(deal):
    """A game in which one move has been made."""
    moves = []
    for index, pile in enumerate(parse_position(VARIANTS["hard"], deal).piles):
        moves.append(move(f"store{index}", index, pile[index:], 'turn="face-up"'))
        moves.append(move(f"store{index}", 0, pile[:index], 'turn="face-down"'))
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<kpat-game game-type="yukon" deal-number="1">\n'
        f"<state>\n{''.join(moves)}</state>\n"
        f'<state current="true">{move("store0", 1, ["2C", "QS", "2H"])}</state>\n</kpat-game>\n'
    )


GAME = saved_game(DEALS[0])


@pytest.mark.parametrize("saving", ["clean", "CRLF", "a BOM", "UTF-16"])
def test_a_saved_game_gives_its_deal(saving):
    content = SAVINGS[saving](GAME)
    assert read(content) == read(content, read_positions) == DEALS[:1]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (GAME.replace("yukon", "spider"), "This KPatience game is 'spider', not Yukon."),
        (GAME[:300], "This KPatience game is damaged."),
        (GAME.replace('"queen"', '"knave"'), "This KPatience game is damaged."),
        (GAME.replace("state", "other"), "This KPatience game is damaged."),
        (GAME.replace("<kpat", '<!DOCTYPE a [<!ENTITY b "c">]><kpat'), "This is not a form"),
    ],
    ids=["another game", "cut off", "an unknown card", "no deal", "entities"],
)
def test_a_game_that_holds_no_deal_of_ours_is_refused(content, message):
    assert message in complaint(content)
