# cython: infer_types=True, auto_pickle=False, binding=False
"""Lists a player's choices: each move that makes progress, after the fewest shuffles that allow it.

A shuffle can be taken back, so it never changes a verdict, and is no choice by itself. Shuffles
turn no card, so the list holds however the face-down cards are laid out afterwards.
"""

import cython

if not cython.compiled:
    from solver.board import Board
    from solver.keyset import KeySet
    from solver.native import (
        HOME,
        KINGS,
        MOST_ARRANGEMENTS,
        MOVE_BITS,
        TABLE,
        Choice,
        Line,
        Move,
        Piles,
        between,
        bit,
        both,
        card_of,
        children,
        empty_line,
        first,
        has,
        key_of,
        move_in,
        move_of,
        opened,
        target_of,
        twins,
    )


class Choices:
    found: list[Choice]  # the most appealing first
    targets: list[int]  # by card, those that a choice has taken it to
    queue: list[int]  # shuffles: the index of the one before, then the move

    def __init__(self, board: Board) -> None:
        self.board = board
        self.seen = KeySet(2 * 8 * MOST_ARRANGEMENTS)
        self.length = self.queued = 0

    def find(self) -> None:
        """List the choices at the board's start."""
        for card in range(64):
            self.targets[card] = 0
        self.seen.clear()
        self.seen.add(key_of(self.board.start.sets, 0))
        self.length = self.queue[0] = 0
        self.queued = 1
        index: cython.int = 0
        while index < self.queued and not self.board.is_won(self.board.start):
            self._look(index)
            index += 1

    def after(self, index: cython.int) -> Piles:
        return self.board.play(self._shuffled(self.found[index].shuffles), self.found[index].move)

    def backwards(self, index: cython.int) -> Line:
        """A choice's moves, the last first."""
        line = empty_line()
        entry = self.found[index].shuffles << MOVE_BITS | self.found[index].move
        while entry:
            line.moves[line.length] = move_in(entry)
            line.length += 1
            entry = self.queue[entry >> MOVE_BITS]
        return line

    def _look(self, index: cython.int) -> None:
        piles = self._shuffled(index)
        movers = self.board.movers(piles)
        while movers:
            card = first(movers)
            movers ^= bit(card)
            targets = self.board.targets(piles, card)
            if self.board.wraps and not piles.sets.unsettled:
                # All that is left is to move the runs that lie on Aces to empty piles.
                if has(targets, TABLE):
                    self._add(piles, move_of(card, TABLE), index)
                continue
            while targets:
                target = first(targets)
                targets ^= bit(target)
                move = move_of(card, target)
                if target == HOME or has(piles.sets.unsettled, card):
                    self._add(piles, move, index)
                elif self.queued < MOST_ARRANGEMENTS:
                    key = key_of(piles.sets, self.board.play(piles, move).arrangement)
                    if not self.seen.holds(key) and self.seen.add(key):
                        self.queue[self.queued] = index << MOVE_BITS | move
                        self.queued += 1

    def _add(self, piles: Piles, move: Move, shuffles: cython.int) -> None:
        if has(self.targets[card_of(move)], target_of(move)):
            return
        self.targets[card_of(move)] |= bit(target_of(move))
        uncontested = self._is_uncontested(piles, move)
        appeal = self._appeal(piles, move) + 100 * uncontested
        place = self.length
        while place and self.found[place - 1].appeal < appeal:
            self.found[place] = self.found[place - 1]
            place -= 1
        self.found[place] = Choice(move, shuffles, appeal, uncontested)
        self.length += 1

    def _appeal(self, piles: Piles, move: Move) -> cython.int:
        """Orders choices of equal odds, by what a player can see."""
        card, target = card_of(move), target_of(move)
        if target == HOME and has(self.board.safe_home(piles.sets), card):
            return 1000
        appeal: cython.int = 0
        if target < TABLE or (target == TABLE and has(KINGS, card)):
            appeal += 20
        if has(piles.sets.unsettled, card) and self.board.beneath[card] & ~self.board.face_up:
            appeal += 20 + 4 * self.board.hidden_under[card]
        return appeal

    def _is_uncontested(self, piles: Piles, move: Move) -> bool:
        """Whether the card's twin has another place, or needs none."""
        if self.board.by_suit:  # there are no twins, and any move may bury a parent
            return False
        two_places = children(both(opened(between(piles.sets, piles.sets))))
        spared = two_places | twins(self.board.face_up & ~piles.sets.unsettled)
        return target_of(move) < TABLE and has(spared, card_of(move))

    def _shuffled(self, index: cython.int) -> Piles:
        entry = self.queue[index]
        if not entry:
            return self.board.start
        return self.board.play(self._shuffled(entry >> MOVE_BITS), move_in(entry))
