# cython: infer_types=True, auto_pickle=False, binding=False
"""Takes the needless moves out of a winning line.

It leaves a move out and replays the rest. The result is kept only if it wins.
"""

import cython

if not cython.compiled:
    from solver.board import Board
    from solver.budget import Budget
    from solver.native import HOME, Line, Move, Piles, card_of, has, target_of
    from solver.replay import Replay


class Shortener:
    line: Line

    def __init__(self, board: Board, budget: Budget) -> None:
        self.board = board
        self.budget = budget
        self.replay = Replay(board)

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
        self.replay.pending.length = 0
        for source in range(self.line.length - 1, index - 1, -1):
            if source != dropped:
                planned = self.line.moves[dropped if source == index else source]
                self.replay.pending.moves[self.replay.pending.length] = planned
                self.replay.pending.length += 1
        if not self.replay.wins(piles):
            return False
        for step in range(self.replay.played.length):
            self.line.moves[index + step] = self.replay.played.moves[step]
        self.line.length = index + self.replay.played.length
        return True
