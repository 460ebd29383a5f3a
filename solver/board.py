# cython: infer_types=True, auto_pickle=False, binding=False
"""The rules of a variant, applied to one starting position."""

from __future__ import annotations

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
        Layout,
        Line,
        Move,
        Piles,
        Sets,
        aces_under,
        between,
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
        pairing,
        parents,
        scramble,
        settled,
        target_of,
        twins,
    )


class Board:
    """Unsettled cards never move relative to what they lie on, so the start describes them all."""

    layout: Layout
    start: Piles
    beneath: list[Cards]  # what an unsettled card lies on; empty for a bottom card
    column: list[Cards]  # a card and all that it began above
    hidden_under: list[int]

    def __init__(
        self,
        piles: Sequence[Sequence[int]],
        face_down: Sequence[int],
        wraps: bool,
        relaxed: bool,
        by_suit: bool,
    ) -> None:
        self.wraps = wraps  # Kings build on Aces, and there are no foundations
        self.by_suit = by_suit
        self.fillers = DECK if relaxed else KINGS
        for place, card in enumerate([card for cards in piles for card in cards]):
            self.layout.cards[place] = card
        for pile in range(PILES):
            self.layout.sizes[pile] = len(piles[pile])
            self.layout.face_down[pile] = face_down[pile]
        self.lay_out()

    def copy(self) -> Board:
        relaxed = self.fillers == DECK
        board: Board = Board([()] * PILES, [0] * PILES, self.wraps, relaxed, self.by_suit)
        board.take_up(self, self.start)
        return board

    def lay_out(self) -> None:
        """Start again from `layout`."""
        self.face_up = self.bottoms = self.buried_kings = 0
        self.start.sets = Sets(0, 0, DECK, 0)
        self.start.tops = self.start.arrangement = 0
        place: cython.int = 0
        for pile in range(PILES):
            self.start.top[pile] = TABLE
            self.start.members[pile] = 0
            hidden: cython.int = self.layout.face_down[pile]
            height: cython.int
            for height in range(self.layout.sizes[pile]):
                card: Card = self.layout.cards[place]
                self.hidden_under[card] = min(height, hidden)
                self._deal(pile, card, height >= hidden)
                place += 1

    def take_up(self, other: Board, piles: Piles) -> None:
        """Start again from a position that play on another board has reached."""
        hidden = piles.sets.covered & ~other.face_up
        end: cython.int = 0
        for pile in range(PILES):
            self.layout.sizes[pile] = count(piles.members[pile])
            self.layout.face_down[pile] = count(piles.members[pile] & hidden)
            end += count(piles.members[pile])
            place = end
            card: Card = piles.top[pile]
            while card != TABLE:
                place -= 1
                self.layout.cards[place] = card
                card = piles.under[card]
        self.lay_out()

    def _deal(self, pile: cython.int, card: Card, face_up: bool) -> None:
        under: Card = self.start.top[pile]
        sets = self.start.sets
        if face_up:
            self.face_up |= bit(card)
        if under == TABLE:
            self.bottoms |= bit(card)
            self.buried_kings |= bit(card) & KINGS & ~self.face_up
        self.beneath[card] = 0
        sets.home ^= bit(card)
        sets.unsettled |= bit(card)
        places = self.face_up & self.takers(card)
        if has(places, under) or (under == TABLE and has(self.fillers, card)):
            sets = self.advance(sets, move_of(card, under))
        else:
            self.beneath[card] = bit(under) & DECK
            sets.covered |= self.beneath[card]
        self.start.sets = sets
        self.start.tops = self.start.tops & ~bit(under) | bit(card)
        self.start.members[pile] |= bit(card)
        self.column[card] = self.start.members[pile]
        self.start.top[pile] = card
        self.start.under[card] = under

    def takers(self, card: Card) -> Cards:
        """The cards that this one builds on."""
        if self.by_suit:
            return bit(card + 1) & DECK
        kind = either(bit(card))
        return parents(kind) | (aces_under(kind) if self.wraps else 0)

    def safe_home(self, sets: Sets) -> Cards:
        """The cards that can go home now and lose nothing by it.

        In play a card is only of use as a place for a child, so these are the Aces, and the cards
        whose two children are home. A Two is not safe: a covered Ace may need to land on it.
        By suit every card is safe, since its only child went home before it.
        """
        if self.wraps:
            return 0
        if self.by_suit:
            return next_home(sets.home) & ~sets.covered
        return next_home(sets.home) & ~sets.covered & (ACES | parents(both(sets.home)))

    def advance(self, sets: Sets, move: Move) -> Sets:
        card, target = card_of(move), target_of(move)
        if has(sets.unsettled, card):
            rivals = twins(settled(between(sets, sets))) & ~self.fillers
            if target < TABLE and has(rivals, card) and not self.by_suit:
                sets.paired |= pairing(card, target)
            sets.unsettled ^= bit(card)
            sets.covered ^= self.beneath[card]
        if target == HOME:
            sets.home |= bit(card)
        return sets

    def pile_of(self, piles: Piles, card: Card) -> cython.int:
        """The pile that holds a card in play or, for TABLE, the first empty pile."""
        pile: cython.int = 0
        while piles.top[pile] != card and not has(piles.members[pile], card):
            pile += 1
        return pile

    def spell(self, backwards: Line) -> list[tuple[int, int]]:
        """A line from the start, as cards and piles, where pile 7 is the foundation."""
        piles, moves = self.start, []
        for step in range(backwards.length - 1, -1, -1):
            move: Move = backwards.moves[step]
            target = target_of(move)
            moves.append((card_of(move), PILES if target == HOME else self.pile_of(piles, target)))
            piles = self.play(piles, move)
        return moves

    def movers(self, piles: Piles) -> Cards:
        """The face-up cards that fit somewhere, if only in their own pile."""
        kinds = either(piles.tops)
        found = piles.tops >> 1 & DECK if self.by_suit else children(kinds)
        found |= kings_on(kinds) if self.wraps else piles.tops & next_home(piles.sets.home)
        if count(piles.tops) < PILES:
            found |= self.fillers
        return found & (self.face_up | ~piles.sets.covered) & ~piles.sets.home

    def targets(self, piles: Piles, card: Card) -> Cards:
        """Where one of the movers may go: top cards, and the bits TABLE and HOME."""
        found = self.takers(card) & piles.tops
        if found:
            found &= ~piles.members[self.pile_of(piles, card)]
        if has(self.fillers, card) and piles.under[card] != TABLE and count(piles.tops) < PILES:
            found |= bit(TABLE)
        if not self.wraps and has(piles.tops & next_home(piles.sets.home), card):
            found |= bit(HOME)
        return found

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
        piles.arrangement ^= scramble(move_of(card, under))
        if target != HOME:
            piles.arrangement ^= scramble(move)
        piles.sets = self.advance(piles.sets, move)
        return piles

    def is_won(self, piles: Piles) -> bool:
        if self.wraps:
            return piles.sets.unsettled == 0 and piles.tops == ACES
        return piles.tops == 0
