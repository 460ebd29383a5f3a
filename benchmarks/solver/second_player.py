"""A blind player that shares no code and no taste with the one that grades.

It ignores where the face-down cards are. It sends cards home as soon as it can, and otherwise
builds from the high cards down.
"""

import random

from games.rules import FOUNDATION, Move, Position, legal_moves, makes_progress, play
from games.rules.cards import rank_of

PATIENCE = 8  # how many aimless moves in a row it tries before it gives up


def second_player_wins(position: Position, chance: random.Random) -> bool:
    def appeal(move: Move) -> tuple[bool, float]:
        return move.target == FOUNDATION, rank_of(move.card) + chance.uniform(0, 8)

    aimless = 0
    while not position.is_won:
        moves = list(legal_moves(position))
        if useful := [move for move in moves if makes_progress(position, move)]:
            move, aimless = max(useful, key=appeal), 0
        elif tidying := [move for move in moves if not position.piles[move.target]]:
            move, aimless = chance.choice(tidying), aimless + 1
        elif moves:
            move, aimless = chance.choice(moves), aimless + 1
        else:
            return False
        if aimless > PATIENCE:
            return False
        position = play(position, move)
    return True
