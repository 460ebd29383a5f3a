# cython: infer_types=True, auto_pickle=False, binding=False
"""Tries a line on a position a little unlike the one that it was found for.

A move that is not yet possible waits, and a card whose place is taken goes to that place's twin.
"""

import cython

if not cython.compiled:
    from solver.board import Board
    from solver.native import (
        DECK,
        Line,
        Move,
        Piles,
        bit,
        card_of,
        either,
        first,
        has,
        move_of,
        target_of,
    )


class Replay:
    pending: Line  # last move first
    played: Line

    def __init__(self, board: Board) -> None:
        self.board = board

    def wins(self, piles: Piles) -> bool:
        """Keep playing the earliest pending move that is possible."""
        self.played.length = 0
        while not self.board.is_won(piles):
            movers = self.board.movers(piles)
            index, move = self.pending.length, 0
            while index and not move:
                index -= 1
                if has(movers, card_of(self.pending.moves[index])):
                    move = self._nearest(piles, self.pending.moves[index])
            if not move:
                return False
            self.pending.length -= 1
            for place in range(index, self.pending.length):
                self.pending.moves[place] = self.pending.moves[place + 1]
            piles = self.board.play(piles, move)
            self.played.moves[self.played.length] = move
            self.played.length += 1
        return True

    def _nearest(self, piles: Piles, planned: Move) -> Move:
        card = card_of(planned)
        targets = self.board.targets(piles, card)
        if has(targets, target_of(planned)):
            return planned
        targets &= either(bit(target_of(planned))) & DECK
        return move_of(card, first(targets)) if targets and has(piles.sets.unsettled, card) else 0
