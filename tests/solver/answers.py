"""Asks the solver about positions of games.rules, which then judges its lines."""

from games.rules import VARIANTS, IllegalMoveError, parse_move, parse_position, play
from solver import solve
from tests.support.positions import labelled


def positions(name, label=None):
    return [parse_position(VARIANTS[name.split("-")[0]], text) for text in labelled(name, label)]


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
