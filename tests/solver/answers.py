"""Asks the solver about positions of games.rules, which then judges its lines."""

from dataclasses import replace

from games.rules import VARIANTS, IllegalMoveError, legal_moves, parse_move, parse_position, play
from solver import solve
from solver.position import read_board
from tests.support.positions import labelled


def positions(name, label=None):
    return [parse_position(VARIANTS[name.split("-")[0]], text) for text in labelled(name, label)]


def board_of(position):
    return read_board(position.variant.name, position.piles, position.face_down)


def answer(position, nodes=100_000):
    return solve(
        position.variant.name, position.piles, position.face_down, seconds=None, nodes=nodes
    )


def wins(position, line):
    try:
        for move in line:
            position = play(position, parse_move(move))
    except IllegalMoveError:
        return False
    return position.is_won


def count_reachable(position):
    """By the game's own rules, and whatever the order of the piles."""
    seen, waiting = set(), [position]
    while waiting:
        position = waiting.pop()
        key = frozenset(zip(position.piles, position.face_down, strict=True))
        if key not in seen:
            seen.add(key)
            waiting += [play(position, move) for move in legal_moves(position)]
    return len(seen)


def hidden_cards(position):
    piles = zip(position.piles, position.face_down, strict=True)
    return [card for pile, count in piles for card in pile[:count]]


def rearranged(position, cards, replacements):
    swap = dict(zip(cards, replacements, strict=True))
    piles = tuple(tuple(swap.get(card, card) for card in pile) for pile in position.piles)
    return replace(position, piles=piles)
