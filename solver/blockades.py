# cython: infer_types=True, auto_pickle=False, binding=False
"""The spans that a search has proved lost. They hold for its one starting position only."""

import cython

if not cython.compiled:
    from solver.board import Board
    from solver.native import (
        BLOCKADE_BYTES,
        DECK,
        HOME,
        Blockade,
        BlockadeList,
        Cards,
        Move,
        Sets,
        Span,
        Word,
        bit,
        card_of,
        either,
        first,
        last_home,
        release,
        resize_blockades,
        target_of,
    )


class Blockades:
    known: BlockadeList
    watchers: list[int]  # by kind, the last blockade that one more step of that kind would enter

    def __init__(self, board: Board, memory: Word) -> None:
        self.board = board
        self.largest = memory // BLOCKADE_BYTES
        self.length = self.capacity = self.watched = 0

    def __dealloc__(self) -> None:
        release(self.known)

    def add(self, span: Span) -> bool:
        """Keep a lost span. Return False if there is no room.

        Facts that others imply are left out, so that more blockades are just one fact away.
        """
        if self.length == self.capacity:
            capacity: cython.int = max(self.capacity * 2, 64)
            if capacity > self.largest or not (known := resize_blockades(self.known, capacity)):
                return False
            self.known, self.capacity = known, capacity
        start, least = self.board.start.sets, span.least
        paired = least.paired & ~start.paired
        left = start.unsettled & ~least.unsettled
        uncovered = least.home | left & ~self.board.face_up
        left = rest = left & ~least.home & ~either(paired)
        while rest:
            card = first(rest)
            rest ^= bit(card)
            if self.board.beneath[card] & uncovered:
                left ^= bit(card)
        home = last_home(least.home) & ~start.home
        self.known[self.length] = Blockade(
            left, home, paired, span.most.unsettled, DECK & ~span.most.home, -1
        )
        self.length += 1
        return True

    def hold(self, sets: Sets) -> bool:
        """Whether a position is in a blockade. If not, watch those next to it, for `bar`."""
        self.watched = 0
        for index in range(self.length - 1, -1, -1):
            if _is_passed(self.known[index], sets):
                continue
            missing = _missing(self.known[index], sets)
            if not missing:
                return True
            if not missing & (missing - 1):
                kind = first(either(missing))
                self.known[index].next = self.watchers[kind] if self.watched & missing else -1
                self.watchers[kind] = index
                self.watched |= either(missing)
        return False

    def bar(self, span: Span, move: Move) -> bool:
        """Whether this move enters a blockade from every position in the span.

        Its card must be in `watched`.
        """
        card = card_of(move)
        span.least.unsettled &= ~bit(card)
        span.most.unsettled &= ~bit(card)
        if target_of(move) == HOME:
            span.least.home |= bit(card)
            span.most.home |= bit(card)
        index = self.watchers[card % 32]
        while index >= 0:
            blockade = self.known[index]
            if not _missing(blockade, span.least) and not _is_passed(blockade, span.most):
                return True
            index = blockade.next
        return False


def _missing(blockade: Blockade, sets: Sets) -> Cards:
    return (
        blockade.left & sets.unsettled | blockade.home & ~sets.home | blockade.paired & ~sets.paired
    )


def _is_passed(blockade: Blockade, sets: Sets) -> bool:
    return blockade.staying & ~sets.unsettled | blockade.in_play & sets.home != 0
