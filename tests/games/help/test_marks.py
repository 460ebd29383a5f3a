import pytest

from games import engine
from games.engine import Choice, Odds
from games.help.odds import FEWEST_WORLDS, judge
from games.reviews.explanations import explain
from games.rules import VARIANTS, Position, legal_moves, makes_progress, parse_move, parse_position
from games.rules.notation import read_piles
from games.rules.position import Sight
from tests.support.positions import A_GUESS, RUSSIAN_TRAP, labelled

POSITION = parse_position(VARIANTS["hard"], A_GUESS)
BEST, OTHER = parse_move("KS-3"), parse_move("KC-3")


def odds_of(best, other, unsettled=0):
    """Two choices, each of which wins a range of 200 worlds."""
    choices = tuple(
        Choice((move,), len(worlds) / 200, sum(1 << world for world in worlds))
        for move, worlds in ((BEST, best), (OTHER, other))
    )
    return Odds(1, {}, choices, 200, unsettled, exact=False, nodes=0, ms=0)


@pytest.mark.parametrize(
    ("other", "mark"),
    [
        (range(100), "best"),
        (range(97), "best"),
        (range(95), "fine"),
        (range(90), "slip"),
        (range(71), "slip"),
        (range(70), "blunder"),
        # Eight points behind, but in other worlds, so that the sample cannot tell.
        (range(100, 184), "best"),
    ],
)
def test_a_mark_needs_a_difference_beyond_the_sampling_error(other, mark):
    judged = judge(odds_of(range(100), other), POSITION, OTHER)
    assert (judged.mark, judged.at_stake > 0) == (mark, mark != "best")


def test_too_few_settled_worlds_give_no_mark():
    assert judge(odds_of(range(20), range(0), unsettled=180), POSITION, OTHER) is None


@pytest.mark.parametrize(
    ("piles", "better", "played", "why"),
    [
        (
            "2C 3C | 9S / TH / 4D 9C / 5S 2H / 3S",
            "9S-2",
            "9C-2",
            "Moving the 9♠ turns up one of the hidden cards in its pile. "
            "The 9♠ needs the 10♥ more than the 9♣ does.",
        ),
        (
            "KC | 4S / 5H / QS 2H / AC / 9D",
            "4S-2",
            "2H-F",
            "Moving the 4♠ turns up the last hidden card in its pile. "
            "The 2♥ goes home while the A♣ may still need to build on it.",
        ),
        (
            "TD 9C | 4S / 5H / TH / 2C 9S / 3S",
            "4S-2",
            "9S-3",
            "Moving the 4♠ turns up one of the hidden cards in its pile. "
            "The 9♠ covers the 10♥, which the 9♣ may need, as the 10♦ is face down.",
        ),
        (
            "5H 4S / 5D / 2C | 4C / 7D KS / -",
            "4S-2 4C-1",
            "KS-5",
            "Moving the 4♣ turns up the last hidden card in its pile. "
            "The K♠ fills the only empty pile.",
        ),
        # Each move takes a card that another may need, so that is not held against either.
        (
            "TD 9C | 4S / 5H / TH / 4C 9S / 3S",
            "4S-2",
            "9S-3",
            "Moving the 4♠ turns up one of the hidden cards in its pile. "
            "The 9♠ can wait, since it can still move there after the 4♠ has moved.",
        ),
    ],
)
def test_the_reason_names_what_each_move_does(piles, better, played, why):
    position = read_piles(VARIANTS["hard"], f"{piles} / 3H JC / 3D JS")
    assert (
        explain(Sight(position), list(map(parse_move, better.split())), parse_move(played)) == why
    )


def test_by_suit_too_few_winnable_arrangements_give_no_mark():
    position, trap = parse_position(VARIANTS["russian"], RUSSIAN_TRAP), parse_move("5H-2")
    few = engine.odds(position, nodes_in_all=2000)
    assert few.samples < FEWEST_WORLDS < few.plain.samples
    assert judge(few, position, trap) is None
    assert judge(engine.odds(position, samples=FEWEST_WORLDS), position, trap).mark == "blunder"


def test_by_suit_the_reason_names_a_card_buried_under_its_only_place():
    position = parse_position(VARIANTS["russian"], RUSSIAN_TRAP)
    assert explain(Sight(position), [parse_move("8C-6")], parse_move("5H-2")) == (
        "Moving the 8♣ uncovers the J♦ for the 10♦. "
        "After the 5♥ moves, the 4♥ lies under the 5♥, its only place."
    )


@pytest.mark.parametrize("variant", ["kings", "hard", "russian"])
def test_no_reason_depends_on_an_unseen_card(variant):
    compared = 0
    for text in labelled(f"{variant}-midgame")[:40]:
        position = parse_position(VARIANTS[variant], text)
        hidden = sorted(Sight(position).unseen)
        swap = dict(zip(hidden, hidden[1:] + hidden[:1], strict=True))
        piles = tuple(tuple(swap.get(card, card) for card in pile) for pile in position.piles)
        other = Position(position.variant, piles, position.face_down)
        moves = [move for move in legal_moves(position) if makes_progress(position, move)]
        for better, played in ((one, two) for one in moves for two in moves if one != two):
            reasons = {explain(Sight(each), [better], played) for each in (position, other)}
            assert len(reasons) == 1
            compared += 1
    assert compared > 100
