# cython: infer_types=True, auto_pickle=False, binding=False
"""A *world* is one arrangement of the cards that a player has not seen."""

import cython

if not cython.compiled:
    from solver.board import Board
    from solver.budget import Budget, Dice
    from solver.native import (
        DECK,
        HOME,
        KEPT_LINES,
        LOST,
        UNSETTLED,
        WON,
        Cards,
        Line,
        Move,
        Piles,
        Word,
        bit,
        card_of,
        count,
        first,
        has,
        target_of,
    )
    from solver.pile_search import PileSearch
    from solver.replay import Replay


class World:
    """Holds one world at a time, and all that the solver has learned about it."""

    places: list[int]  # where in the layout the unseen cards go
    lines: list[Line]  # the first ones found to win in this world, last move first

    def __init__(self, board: Board, seconds: float, nodes: Word) -> None:
        self.board = board.copy()
        self.nodes = nodes  # for each world
        self.budget = Budget(seconds, nodes, 2**25)
        self.pile_search = PileSearch(self.board, self.budget)
        self.replay = Replay(self.board)
        self.unseen = self.kept = 0

    def hide(self, known: Cards) -> None:
        """Sort the face-down cards, except known ones, so that their true order cannot matter."""
        in_play = DECK & ~self.board.start.sets.home
        self.unseen = in_play & ~self.board.face_up & ~known
        found: cython.int = 0
        for place in range(count(in_play)):
            if has(self.unseen, self.board.layout.cards[place]):
                self.places[found] = place
                found += 1
        self.arrange(0)

    def deal(self, dice: Dice) -> None:
        """Lay out a random world."""
        rest = self.unseen
        while rest:
            rest = self._place(rest, dice.roll(count(rest)))
        self._begin()

    def arrange(self, number: Word) -> None:
        """Lay out a numbered world. With n unseen cards, the numbers below n! give each once."""
        rest = self.unseen
        while rest:
            left: Word = count(rest)
            rest = self._place(rest, number % left)
            number //= left
        self._begin()

    def verdict(self, piles: Piles, moved: Cards) -> cython.int:
        """WON, LOST or UNSETTLED, for the start or for a position after these cards moved.

        A line that wins this world usually still does after another choice, so those come first.
        """
        for index in range(min(self.kept, KEPT_LINES)):
            if self._replays(index, piles, moved):
                return WON
        if not self.pile_search.wins(piles):
            return UNSETTLED if self.budget.spent else LOST
        if self.kept < KEPT_LINES:
            self.lines[self.kept] = self.pile_search.backwards
            self.kept += 1
        return WON

    def _place(self, rest: Cards, pick: cython.int) -> Cards:
        candidates = rest
        for _ in range(pick):
            candidates &= candidates - 1
        self.board.layout.cards[self.places[count(rest) - 1]] = first(candidates)
        return rest ^ bit(first(candidates))

    def _begin(self) -> None:
        self.board.lay_out()
        self.pile_search.forget()
        self.budget.renew(self.nodes)
        self.kept = 0

    def _replays(self, index: cython.int, piles: Piles, moved: Cards) -> bool:
        """Try a line, less its own first move of each card that has just been played."""
        self.replay.pending.length = 0
        for step in range(self.lines[index].length):
            move: Move = self.lines[index].moves[step]
            if not has(moved, card_of(move)) or not self._is_first(index, step):
                self.replay.pending.moves[self.replay.pending.length] = move
                self.replay.pending.length += 1
        return self.replay.wins(piles)

    def _is_first(self, index: cython.int, step: cython.int) -> bool:
        """Whether this move is its card's first in the line, and stays on the table."""
        move: Move = self.lines[index].moves[step]
        for earlier in range(step + 1, self.lines[index].length):
            if card_of(self.lines[index].moves[earlier]) == card_of(move):
                return False
        return target_of(move) != HOME
