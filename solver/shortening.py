# cython: infer_types=True, auto_pickle=False, binding=False
"""Takes the needless moves out of a winning line.

It leaves a move out and replays the rest: a move that is not yet possible waits, and a
card whose place is taken goes to another. The result is kept only if it wins.
"""

import cython

if not cython.compiled:
    from solver.board import Board
    from solver.budget import Budget
    from solver.native import (
        DECK,
        HOME,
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


class Shortening:
    line: Line
    pending: Line
    played: Line

    def __init__(self, board: Board, budget: Budget) -> None:
        self.board = board
        self.budget = budget

    def shorten(self, line: Line) -> Line:
        self.line = line
        shorter: cython.bint = True
        while shorter:
            shorter = False
            piles = self.board.start
            index: cython.int = 0
            while index < self.line.length:
                if self._drops(piles, index):
                    shorter = True
                else:
                    piles = self.board.play(piles, self.line.moves[index])
                    index += 1
        return self.line

    def _drops(self, piles: Piles, index: cython.int) -> bool:
        """Try without this move, or with the same card's next move in its place."""
        move: Move = self.line.moves[index]
        if target_of(move) == HOME:
            return False
        later: cython.int = index + 1
        while later < self.line.length and card_of(self.line.moves[later]) != card_of(move):
            later += 1
        if later == self.line.length and has(piles.sets.unsettled, card_of(move)):
            return False
        if self.budget.is_late():
            return False
        return self._replaces(piles, index, index) or (
            later < self.line.length
            and target_of(self.line.moves[later]) != HOME
            and self._replaces(piles, index, later)
        )

    def _replaces(self, piles: Piles, index: cython.int, dropped: cython.int) -> bool:
        """Take out move `dropped`, writing it over an earlier move `index`, if that still wins."""
        self.pending.length = 0
        for source in range(self.line.length - 1, index - 1, -1):
            if source != dropped:
                planned = self.line.moves[dropped if source == index else source]
                self.pending.moves[self.pending.length] = planned
                self.pending.length += 1
        if not self._plays_out(piles):
            return False
        for step in range(self.played.length):
            self.line.moves[index + step] = self.played.moves[step]
        self.line.length = index + self.played.length
        return True

    def _plays_out(self, piles: Piles) -> bool:
        """Keep playing the earliest pending move that is possible. They are held last first."""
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
