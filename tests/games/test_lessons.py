"""The page's lessons, checked with the rules and the solver."""

import json
from dataclasses import replace
from itertools import permutations
from pathlib import Path

import pytest

from games import engine
from games.models import Verdict
from games.rules.moves import FOUNDATION, legal_moves, play
from games.rules.notation import parse_move, parse_position, read_piles
from games.rules.variants import VARIANTS

FILE = Path(__file__).parents[2] / "frontend/src/pages/common/lessons.json"
LESSONS = json.loads(FILE.read_text())
TAUGHT = [
    pytest.param(variant, lesson, id=f"{variant.name}-{lesson['name']}")
    for variant in VARIANTS.values()
    for lesson in LESSONS
    if all(getattr(variant, flag) == value for flag, value in lesson["when"].items())
]
TRAPS = [case for case in TAUGHT if "trap" in case.values[1]]


def verdict(position):
    return engine.solve(position, nodes=100_000).verdict


def moves_like(position, text):
    """The moves that the page takes for this one: its card, to the same kind of place."""

    def kind(move):
        return move.card, "home" if move.target == FOUNDATION else bool(position.piles[move.target])

    assert parse_move(text) in legal_moves(position)
    return [move for move in legal_moves(position) if kind(move) == kind(parse_move(text))]


def arrangements(position):
    """The position with its face-down cards in every order."""
    piles = list(zip(position.piles, position.face_down, strict=True))
    for order in permutations(card for pile, down in piles for card in pile[:down]):
        cards = iter(order)
        laid = ((*(next(cards) for _ in range(down)), *pile[down:]) for pile, down in piles)
        yield replace(position, piles=tuple(laid))


@pytest.mark.parametrize(("variant", "lesson"), TAUGHT)
def test_a_lesson_can_be_done_and_leaves_a_game_that_can_be_won(variant, lesson):
    position = read_piles(variant, lesson["position"])
    # A game without foundations has all 52 cards out, so it borrows Classic's smallest lessons.
    is_borrowed = not variant.has_foundations and sum(map(len, position.piles)) < 52
    judged_as = VARIANTS["hard"] if is_borrowed else variant
    parse_position(judged_as, lesson["position"])
    for text in lesson["answer"]:
        for move in moves_like(position, text):
            after = replace(play(position, move), variant=judged_as)
            assert after.is_won or verdict(after) == Verdict.WINNABLE
        position = play(position, parse_move(text))


@pytest.mark.parametrize(("variant", "lesson"), TRAPS)
def test_the_trap_loses_and_the_answer_wins_wherever_the_hidden_cards_lie(variant, lesson):
    [answer] = lesson["answer"]
    for position in arrangements(parse_position(variant, lesson["position"])):
        assert verdict(play(position, parse_move(answer))) == Verdict.WINNABLE
        for move in moves_like(position, lesson["trap"]):
            assert verdict(play(position, move)) == Verdict.LOST


def test_every_lesson_is_taught_and_no_game_has_one_twice():
    assert all(any(case.values[1] is lesson for case in TAUGHT) for lesson in LESSONS)
    assert len({case.id for case in TAUGHT}) == len(TAUGHT)
