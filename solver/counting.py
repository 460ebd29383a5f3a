# cython: infer_types=True, auto_pickle=False, binding=False
"""Level 1."""

import cython

if not cython.compiled:
    from solver.board import Board
    from solver.budget import Budget
    from solver.native import (
        ACES,
        BLACK,
        DECK,
        KINGS,
        PILES,
        RED,
        Cards,
        Sets,
        bit,
        both,
        children,
        count,
        either,
        first,
        kings_on,
        next_home,
        settled,
        twins,
    )


class Counting:
    def __init__(self, board: Board, budget: Budget) -> None:
        self.board = board
        self.budget = budget
        self.gone = self.favourites = 0

    def wins(self, sets: Sets) -> bool:
        self.gone = sets.home
        return self._search(sets, 0)

    def _search(self, sets: Sets, holders: Cards) -> bool:
        if not self.budget.spend():
            return False
        sets = self._close(sets, holders, False)
        if not sets.unsettled:
            self.favourites = self.favourites & ~either(holders) | holders
            return True
        holders_now = holders | settled(sets)
        if self._close(sets, holders_now, True).unsettled:
            return False
        waiting = sets.unsettled & self._placeable(sets, holders_now, True)
        ready = waiting & self.board.visible(sets)
        rivals = waiting & KINGS & ~holders if ready & KINGS else either(bit(first(ready)))
        while rivals:
            choice = bit(first(rivals & self.favourites or rivals))
            if self._search(sets, holders | choice):
                return True
            rivals ^= choice
        return False

    def _spare(self, sets: Sets, kings: Cards) -> cython.int:
        aces: Cards = ACES & ~sets.covered if self.board.wraps else 0
        return (
            PILES
            - count(sets.unsettled & self.board.bottoms)
            - max(0, count(kings & BLACK) - count(aces & RED))
            - max(0, count(kings & RED) - count(aces & BLACK))
        )

    def fitting_kings(self, sets: Sets, holders: Cards) -> Cards:
        kings = holders & KINGS & ~sets.home
        if self._spare(sets, kings) > 0:
            return KINGS
        if not self.board.wraps:
            return 0
        aces = ACES & ~sets.covered
        return kings_on(both(aces)) | kings_on(either(aces)) & ~either(kings)

    def _placeable(self, sets: Sets, holders: Cards, sharing: bool) -> Cards:
        places = DECK & ~(sets.covered | self.gone)
        rivals = twins((holders if sharing else DECK) & ~sets.home)
        found = holders | children(both(places)) | children(either(places)) & ~rivals
        if sets.unsettled & KINGS & ~holders:
            if sharing:
                found |= self.fitting_kings(sets, holders)
            elif (
                self._spare(sets, KINGS & ~sets.home & ~(sets.unsettled & self.board.buried_kings))
                >= 0
            ):
                found |= KINGS
            elif self.board.wraps:
                found |= kings_on(both(places))
        return found

    def _close(self, sets: Sets, holders: Cards, sharing: bool) -> Sets:
        while sets.unsettled:
            homing: Cards = 0 if self.board.wraps else next_home(sets.home) & ~sets.covered
            leaving = self._placeable(sets, holders, sharing) & (self.board.face_up | ~sets.covered)
            leaving = (leaving | homing) & sets.unsettled
            if not leaving | homing:
                break
            sets.home |= homing
            sets.unsettled ^= leaving
            while leaving:
                sets.covered ^= self.board.beneath[first(leaving)]
                leaving &= leaving - 1
            risen = sets.unsettled & self.board.buried_kings & ~sets.covered
            sets.unsettled ^= risen
            holders |= risen
        return sets
