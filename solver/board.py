# cython: infer_types=True, auto_pickle=False, binding=False
"""The rules of a variant, applied to one starting position."""

from collections.abc import Sequence

import cython

if not cython.compiled:
    from solver.native import (
        ACES,
        DECK,
        HOME,
        KINGS,
        PILES,
        TABLE,
        Card,
        Cards,
        Move,
        Piles,
        Sets,
        aces_under,
        bit,
        both,
        card_of,
        children,
        count,
        either,
        has,
        kings_on,
        move_of,
        next_home,
        parents,
        scramble,
        target_of,
    )


class Board:
    start: Piles
    beneath: list[Cards]
    load: list[Cards]
    hidden_under: list[int]

    def __init__(
        self, piles: Sequence[Sequence[int]], face_down: Sequence[int], wraps: bool, relaxed: bool
    ) -> None:
        self.wraps = wraps
        self.fillers = DECK if relaxed else KINGS
        self.face_up = self.bottoms = self.buried_kings = 0
        self.start.sets.home = DECK
        for pile in range(PILES):
            self.start.top[pile] = TABLE
            for height, card in enumerate(piles[pile]):
                self.hidden_under[card] = min(height, face_down[pile])
                self._deal(pile, card, height >= face_down[pile])

    def _deal(self, pile: cython.int, card: Card, face_up: bool) -> None:
        under: Card = self.start.top[pile]
        if under == TABLE:
            fits = face_up and has(self.fillers, card)
            self.bottoms |= bit(card)
            self.buried_kings |= 0 if face_up else bit(card) & KINGS
        else:
            fits = has(self.face_up & self.takers(card), under)
        if not fits:
            self.beneath[card] = bit(under) & DECK
            self.start.sets.unsettled |= bit(card)
            self.start.sets.covered |= self.beneath[card]
        if face_up:
            self.face_up |= bit(card)
        self.start.sets.home ^= bit(card)
        self.start.tops = self.start.tops & ~bit(under) | bit(card)
        self.start.members[pile] |= bit(card)
        self.start.top[pile] = card
        self.start.under[card] = under

    def takers(self, card: Card) -> Cards:
        kind = either(bit(card))
        return parents(kind) | (aces_under(kind) if self.wraps else 0)

    def visible(self, sets: Sets) -> Cards:
        return (self.face_up | ~sets.covered) & DECK & ~sets.home

    def safe_home(self, sets: Sets) -> Cards:
        if self.wraps:
            return 0
        return next_home(sets.home) & ~sets.covered & (ACES | parents(both(sets.home)))

    def advance(self, sets: Sets, card: Card, goes_home: bool) -> Sets:
        if has(sets.unsettled, card):
            sets.covered ^= self.beneath[card]
            sets.unsettled &= ~(bit(card) | self.beneath[card] & self.buried_kings)
        if goes_home:
            sets.home |= bit(card)
        return sets

    def pile_of(self, piles: Piles, card: Card) -> cython.int:
        pile: cython.int = 0
        while not has(piles.members[pile], card) if card != TABLE else piles.members[pile] != 0:
            pile += 1
            if pile == PILES:
                break
        return pile

    def targets(self, piles: Piles, card: Card) -> Cards:
        found: Cards = self.takers(card) & piles.tops
        if found:
            found &= ~piles.members[self.pile_of(piles, card)]
        if has(self.fillers, card) and piles.under[card] != TABLE and count(piles.tops) < PILES:
            found |= bit(TABLE)
        if not self.wraps and has(piles.tops & next_home(piles.sets.home), card):
            found |= bit(HOME)
        return found

    def movers(self, piles: Piles) -> Cards:
        kinds = either(piles.tops)
        found = children(kinds)
        found |= kings_on(kinds) if self.wraps else piles.tops & next_home(piles.sets.home)
        if count(piles.tops) < PILES:
            found |= self.fillers
        return found & self.visible(piles.sets)

    def play(self, piles: Piles, move: Move) -> Piles:
        card, target = card_of(move), target_of(move)
        under: Card = piles.under[card]
        source = self.pile_of(piles, card)
        top: Card = piles.top[source]
        carried, lowest = bit(top), top
        while lowest != card:
            lowest = piles.under[lowest]
            carried |= bit(lowest)
        if target == HOME:
            piles.tops ^= carried
        else:
            pile = self.pile_of(piles, target)
            piles.members[pile] |= carried
            piles.top[pile] = top
        piles.members[source] ^= carried
        piles.top[source] = under
        piles.tops = (piles.tops | bit(under)) & ~bit(target) & DECK
        piles.under[card] = target
        piles.arrangement ^= scramble(move_of(card, under)) ^ scramble(move)
        piles.sets = self.advance(piles.sets, card, target == HOME)
        return piles

    def is_won(self, piles: Piles) -> bool:
        if self.wraps:
            return piles.sets.unsettled == 0 and piles.tops == ACES
        return piles.tops == 0
