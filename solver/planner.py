# cython: infer_types=True, auto_pickle=False, binding=False
"""Searches the game of level 2, learning a blockade from every dead end."""

import cython

if not cython.compiled:
    from solver.blockades import Blockades
    from solver.board import Board
    from solver.budget import Budget, Dice
    from solver.keyset import KeySet
    from solver.native import (
        DECK,
        MOVE_BITS,
        Card,
        Exits,
        Move,
        Sets,
        between,
        bit,
        both,
        card_of,
        children,
        count,
        first,
        has,
        key_of,
        move_in,
        opened,
        twins,
    )
    from solver.spans import widen
    from solver.support import Support


class Planner:
    blame: list[int]  # by card, how often it was stuck in recent blockades
    earliness: list[int]  # by card, how many were unsettled when the last plan settled it

    def __init__(self, board: Board, budget: Budget) -> None:
        self.board = board
        self.budget = budget
        self.dice = Dice(0)
        self.blockades = Blockades(board, budget.memory // 8)
        self.support = Support(board, self.blockades)
        self.won = KeySet(budget.memory // 16)
        self.noise = 1

    def restart(self) -> None:
        """Look for other plans. Blockades are proofs, and stay."""
        self.won.clear()
        self.noise = 100

    def forget(self) -> None:
        self.won.clear()
        self.blockades.length = self.blockades.watched = 0
        self.noise = 1
        for card in range(64):
            self.blame[card] = self.earliness[card] = 0

    def has_plan(self, sets: Sets) -> bool:
        return self.won.holds(key_of(sets, sets.paired))

    def is_blocked(self, sets: Sets) -> bool:
        """A quick proof of loss that learns nothing: by counts alone, and then by support."""
        span = between(sets, sets)
        return (
            self.support.reach(span, 0, Exits(0, 0, 0)).unsettled != 0
            or self.support.reach(span, DECK, Exits(0, 0, 0)).unsettled != 0
        )

    def wins(self, sets: Sets) -> bool:
        """False means that the position is in a blockade, unless the budget was cut.

        So a move that fails is barred when the loop comes round, and if it was not to blame, this
        position is in that blockade too and its other moves are never tried.
        """
        if not sets.unsettled or self.has_plan(sets):
            return True
        doubted: cython.bint = False
        while self.budget.spend() and not self.blockades.hold(sets):
            move = self._choose(sets)
            if (doubted or not move) and self._learns(sets):
                break
            if self.wins(self.board.advance(sets, move)):
                self.won.add(key_of(sets, sets.paired))
                if has(sets.unsettled, card_of(move)):
                    self.earliness[card_of(move)] = count(sets.unsettled)
                return True
            doubted = True
        return False

    def appeal(self, sets: Sets, card: Card, goes_home: bool) -> cython.int:
        """How soon to try a move, always above 0. This only orders the search."""
        if goes_home and has(self.board.safe_home(sets), card):
            return 5000 - card
        appeal: cython.int = 1
        if self.noise > 1:
            appeal += self.dice.roll(self.noise)
        elif not goes_home:
            appeal += 16 * self.earliness[card]  # much of a plan survives another first move
        if has(sets.unsettled, card):
            appeal += 20
            if self.board.beneath[card] & ~self.board.face_up:
                appeal += 40 + self.board.hidden_under[card]
        uncontested = children(both(opened(between(sets, sets)))) | ~twins(sets.unsettled)
        if goes_home:
            appeal += 20
        elif has(uncontested, card) and not self.board.by_suit:
            appeal += 220
        return appeal

    def _choose(self, sets: Sets) -> Move:
        span = between(sets, sets)
        exits = self.support.counted(span)
        best: cython.int = 0
        while exits.settling:
            card = first(exits.settling)
            exits.settling ^= bit(card)
            rank: cython.int = self.appeal(sets, card, False) + self.blame[card] << MOVE_BITS
            if rank > best and (move := self.support.settling(span, exits.footing, card)):
                best = rank | move
        while exits.homing:
            card = first(exits.homing)
            exits.homing ^= bit(card)
            rank = self.appeal(sets, card, True) + self.blame[card] << MOVE_BITS
            if rank > best and (move := self.support.homing(span, exits.footing, card)):
                best = rank | move
        return move_in(best)

    def _learns(self, sets: Sets) -> bool:
        """Store a blockade if some card can never settle from here, as when there is no move."""
        most = self.support.reach(between(sets, sets), DECK, Exits(0, 0, 0))
        if not most.unsettled:
            return False
        span = widen(self.support, between(sets, most))
        if not self.blockades.add(span):
            self.budget.give_up()
        for card in range(64):
            self.blame[card] = self.blame[card] * 7 // 8 + 128 * has(span.most.unsettled, card)
        return True
