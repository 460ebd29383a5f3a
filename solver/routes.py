# cython: infer_types=True, auto_pickle=False, binding=False
"""A *route* is a run of choices, each opened up by the one before. Only its last may turn a card.

Odds assume perfect sight after the first choice, so by them a choice that shows nothing looks as
good as one that turns a card. But a player must go on choosing blind until a card turns up. So it
is whole routes to a face-down card that should be compared.
"""

import cython

if not cython.compiled:
    from solver.board import Board
    from solver.choices import Choices
    from solver.native import (
        LONGEST_LINE,
        MOST_CHOICES,
        MOST_STEPS,
        Cards,
        Line,
        Piles,
        Route,
        bit,
        card_of,
        empty_line,
        has,
    )


class Routes:
    found: list[Route]  # the shortest first

    def __init__(self, board: Board) -> None:
        self.board = board
        self.choices = Choices(board.copy())  # those at the end of a route
        self.length = 0

    def begin(self, choices: Choices) -> None:
        """List the routes of one step: the choices at the board's start, in their order."""
        self.length = 0
        self._add(choices, -1)

    def extend(self) -> None:
        """Add the longer routes."""
        index: cython.int = 0
        while index < self.length:
            if not self.found[index].turns and self.found[index].steps < MOST_STEPS:
                self.choices.board.take_up(self.board, self.after(index))
                self.choices.find()
                self._add(self.choices, index)
            index += 1

    def after(self, index: cython.int) -> Piles:
        piles = self.board.start
        for step in range(self.found[index].line.length):
            piles = self.board.play(piles, self.found[index].line.moves[step])
        return piles

    def backwards(self, index: cython.int) -> Line:
        """A route's moves, the last first."""
        line = empty_line()
        line.length = self.found[index].line.length
        for step in range(line.length):
            line.moves[line.length - 1 - step] = self.found[index].line.moves[step]
        return line

    def _add(self, choices: Choices, parent: cython.int) -> None:
        """Follow the route `parent`, or none if it is -1, by each choice that it opened up."""
        before = self.found[parent] if parent >= 0 else Route(empty_line(), 0, 0, 0, False)
        offered: Cards = before.offered
        for index in range(choices.length):
            offered |= bit(card_of(choices.found[index].move))
        for index in range(choices.length):
            card = card_of(choices.found[index].move)
            if has(before.offered, card) or self.length == MOST_CHOICES:
                continue
            line, added = before.line, choices.backwards(index)
            for step in range(min(added.length, LONGEST_LINE - line.length)):
                line.moves[line.length] = added.moves[added.length - 1 - step]
                line.length += 1
            turns: cython.bint = choices.board.beneath[card] & ~choices.board.face_up != 0
            self.found[self.length] = Route(
                line, before.steps + 1, before.moved | bit(card), offered, turns
            )
            self.length += 1
