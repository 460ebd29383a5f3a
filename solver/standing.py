# cython: infer_types=True, auto_pickle=False, binding=False
"""Level 2."""

import cython

if not cython.compiled:
    from solver.board import Board
    from solver.budget import Budget
    from solver.counting import Counting
    from solver.keyset import KeySet
    from solver.native import (
        HOME,
        KINGS,
        PILES,
        TABLE,
        Card,
        Choices,
        Sets,
        aces_under,
        bit,
        both,
        card_of,
        children,
        count,
        either,
        first,
        has,
        key_of,
        move_of,
        next_home,
        no_choices,
        offer,
        opened,
        parents,
        settled,
        target_of,
        twins,
    )


class Standing:
    def __init__(self, board: Board, budget: Budget) -> None:
        self.board = board
        self.budget = budget
        self.counting = Counting(board, budget)
        self.won = KeySet(16)
        self.lost = KeySet(128)
        self.noise = 1

    def is_proved_won(self, sets: Sets) -> bool:
        return self.won.holds(key_of(self._forced(sets)))

    def wins(self, sets: Sets) -> bool:
        sets = self._forced(sets)
        key = key_of(sets)
        if not sets.unsettled or self.won.holds(key):
            return True
        if self.lost.holds(key):
            return False
        if self.counting.wins(sets):
            choices = self._choices(sets)
            while choices.length:
                choices.length -= 1
                move = choices.ranked[choices.length]
                if self.wins(self.board.advance(sets, card_of(move), target_of(move) == HOME)):
                    self.won.add(key)
                    return True
                if self.budget.cut:
                    break
        if not self.budget.cut:
            self.lost.add(key)
        return False

    def _forced(self, sets: Sets) -> Sets:
        while safe := self.board.safe_home(sets):
            sets = self.board.advance(sets, first(safe), True)
        return sets

    def appeal(self, sets: Sets, card: Card, goes_home: bool) -> cython.int:
        score: cython.int = self.budget.random(self.noise)
        if has(sets.unsettled, card):
            score += 20
            if self.board.beneath[card] & ~self.board.face_up:
                score += 40 + self.board.hidden_under[card]
        if not goes_home and has(children(both(opened(sets))) | ~twins(sets.unsettled), card):
            score += 20
        return score

    def _choices(self, sets: Sets) -> Choices:
        choices = no_choices()
        places, placed = opened(sets), settled(sets)
        settling = children(both(places)) | children(either(places)) & ~twins(placed)
        settling |= self.counting.fitting_kings(sets, placed)
        settling &= sets.unsettled & self.board.visible(sets)
        while settling:
            card = first(settling)
            settling &= settling - 1
            if self._stands(self.board.advance(sets, card, False), card):
                choices = offer(choices, move_of(card, TABLE), self.appeal(sets, card, False))
        if self.board.wraps:
            return choices
        homing = next_home(sets.home) & places
        homing &= ~parents(either(placed)) | both(places) & ~parents(both(placed))
        while homing:
            card = first(homing)
            homing &= homing - 1
            child = children(either(bit(card))) & placed
            if not child or self._stands(self.board.advance(sets, card, True), first(child)):
                choices = offer(choices, move_of(card, HOME), self.appeal(sets, card, True))
        return choices

    def _stands(self, sets: Sets, card: Card) -> bool:
        places, placed = opened(sets), settled(sets)
        grounded = sets.unsettled & self.board.bottoms
        if count(grounded) < PILES:
            grounded |= placed & KINGS
        seen = frontier = bit(card)
        while frontier:
            if frontier & grounded:
                return True
            kinds = either(frontier & placed)
            lying = frontier & sets.unsettled
            frontier = (parents(kinds) | (aces_under(kinds) if self.board.wraps else 0)) & places
            while lying:
                frontier |= self.board.beneath[first(lying)]
                lying &= lying - 1
            frontier &= ~seen
            seen |= frontier
        return False
