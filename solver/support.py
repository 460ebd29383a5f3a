# cython: infer_types=True, auto_pickle=False, binding=False
"""Level 2: counting, and every pile must stand on the table.

A real pile leads from any card down to the table, and a card cannot land on its own pile. So a
move needs a way down from its target that avoids the moving card. Here a settled card may lie on
either open parent, since it can usually be moved across; but once its twin is settled too, both
parents are taken, and neither can move until one goes home. Every real move is thus allowed here,
and a loss here is a real loss.

By suit a card has one parent and no twin to compete with, so this level allows just the real moves.
"""

import cython

if not cython.compiled:
    from solver.blockades import Blockades
    from solver.board import Board
    from solver.counts import counted_exits
    from solver.native import (
        ELDERS,
        HOME,
        TABLE,
        Card,
        Cards,
        Exits,
        Move,
        Sets,
        Span,
        aces_under,
        bit,
        card_of,
        children,
        either,
        first,
        has,
        move_of,
        opened,
        pairing,
        parents,
        settled,
        twins,
    )


class Support:
    """Gives only the moves that do not run into a known blockade."""

    def __init__(self, board: Board, blockades: Blockades) -> None:
        self.board = board
        self.blockades = blockades

    def counted(self, span: Span) -> Exits:
        most = span.most
        return counted_exits(
            self.board, opened(span), settled(span), most.unsettled, most.covered, most.home
        )

    def reach(self, span: Span, checked: Cards, fatal: Exits) -> Sets:
        """Raise the top of the span until no move leads out of it.

        If a card is still unsettled then, the span holds no win and no way to one. `fatal` names
        steps already known to lead to a top with no card unsettled, to save finding that again.

        Cards outside `checked` move whenever they have room by count. That is far quicker, and as
        it only allows more moves, a loss is still a loss.
        """
        moved: cython.bint = True
        while moved and span.most.unsettled:
            if fatal.settling & ~span.most.unsettled | fatal.homing & span.most.home:
                return Sets(0, 0, 0, 0)
            exits = self.counted(span)
            settling = exits.settling & ~checked
            homing = exits.homing & ~checked & ~span.most.unsettled
            if settling | homing:
                span.most.home |= homing
                span.most.unsettled ^= settling
                while settling:
                    span.most.covered ^= self.board.beneath[first(settling)]
                    settling &= settling - 1
                continue
            moved = False
            while exits.settling:
                card = first(exits.settling)
                exits.settling ^= bit(card)
                if self.settling(span, exits.footing, card):
                    span.most.unsettled ^= bit(card)
                    span.most.covered ^= self.board.beneath[card]
                    moved = True
            while exits.homing:
                card = first(exits.homing)
                exits.homing ^= bit(card)
                if move := self.homing(span, exits.footing, card):
                    span.most = self.board.advance(span.most, move)
                    moved = True
        return span.most

    def settling(self, span: Span, footing: Cards, card: Card) -> Move:
        """A way to settle a card that has room by count, or 0. TABLE here means any place."""
        takers = self.board.takers(card) & opened(span)
        if has(twins(settled(span)) & ~self.board.fillers, card) and not self.board.by_suit:
            on_elder = self._pairing(span, footing, card, first(takers))
            return on_elder or self._pairing(span, footing, card, first(takers & ~ELDERS))
        if not has(footing, card) and not self._stands(span, footing, takers, bit(card)):
            return 0
        move = move_of(card, TABLE)
        return 0 if self._is_barred(span, move) else move

    def homing(self, span: Span, footing: Cards, card: Card) -> Move:
        """The move home of a card that can be spared by count, or 0."""
        dependants = children(either(bit(card))) & settled(span)
        if self.board.by_suit:  # its only child is home
            dependants = 0
        if dependants and not self._stands(span, footing, dependants, bit(card)):
            return 0
        move = move_of(card, HOME)
        return 0 if self._is_barred(span, move) else move

    def _is_barred(self, span: Span, move: Move) -> bool:
        return has(self.blockades.watched, card_of(move)) and self.blockades.bar(span, move)

    def _pairing(self, span: Span, footing: Cards, card: Card, parent: Card) -> Move:
        """The card's twin is settled, so it must already stand on the other parent."""
        move = move_of(card, parent)
        span.least.paired |= pairing(card, parent)
        if (
            self._stands(span, footing, bit(parent), bit(card))
            and self._stands(span, footing, twins(bit(card)), 0)
            and not self._is_barred(span, move)
        ):
            return move
        return 0

    def _stands(self, span: Span, footing: Cards, starts: Cards, avoided: Cards) -> bool:
        """Whether any of `starts` may lead down to the table, anywhere in the span."""
        places, placed = opened(span), ~span.most.unsettled
        on_elders = span.least.paired & ~either(span.most.home)
        grounded = span.least.unsettled & self.board.bottoms | self.board.buried_kings
        grounded |= placed & footing
        broken = avoided | ~(span.least.unsettled | self.board.buried_kings)
        seen, frontier = starts | avoided, starts
        while frontier:
            if frontier & grounded:
                return True
            risen = frontier & placed
            below = parents(either(risen & ~twins(on_elders))) & ELDERS
            below |= parents(either(risen & ~on_elders)) & ~ELDERS
            if self.board.wraps:
                below |= aces_under(either(risen))
            elif self.board.by_suit:
                below = risen << 1
            below &= places
            lying = frontier & span.least.unsettled
            while lying:
                if not self.board.column[first(lying)] & broken:  # saves walking down it
                    return True
                below |= self.board.beneath[first(lying)]
                lying &= lying - 1
            frontier = below & ~seen
            seen |= frontier
        return False
