# cython: infer_types=True, auto_pickle=False, binding=False
"""Level 1: forget the piles, and count places.

Every settled card lies on an open card of its parent kind, one to a parent, or fills a pile of its
own. So the settled cards that outnumber their open parents must fit in the free piles, however the
table is arranged. Over a span the counts take the most hopeful view: every card that may be open is
a place, and only the cards that are certainly settled take one. A move that they refuse is
impossible everywhere in the span.
"""

import cython

if not cython.compiled:
    from solver.board import Board
    from solver.native import (
        DECK,
        ELDERS,
        KINGS,
        PILES,
        Cards,
        Exits,
        both,
        children,
        count,
        either,
        kings_on,
        next_home,
        parents,
        twins,
    )


def counted_exits(
    board: Board, places: Cards, placed: Cards, unsettled: Cards, covered: Cards, home: Cards
) -> Exits:
    """The cards that have room to settle or go home somewhere in a span.

    It takes the span's open and settled cards and the sets of its top. Those go in registers,
    where a copy of the span would wait for the caller's last writes to it.
    """
    if board.by_suit:
        return _exits_by_suit(board, places, placed, unsettled, covered, home)
    one_place, two_places = children(either(places)), children(both(places))
    if board.wraps:
        one_place |= kings_on(either(places))
        two_places |= kings_on(both(places))
    pinned = covered & board.buried_kings  # face down, so each keeps its own pile
    placed &= ~pinned
    surplus = placed & ~one_place | both(placed) & ~two_places & ELDERS
    taken = unsettled & board.bottoms | pinned
    has_spare_pile: cython.bint = count(surplus) + count(taken) < PILES
    spare: Cards = board.fillers if has_spare_pile else 0

    settling = spare | two_places | one_place & ~twins(placed)
    settling &= unsettled & (board.face_up | ~covered)
    # A card that goes home takes its place along, which leaves its children only its twin.
    homing = parents(spare) | ~parents(either(placed)) | both(places) & ~parents(both(placed))
    homing &= 0 if board.wraps else next_home(home) & places
    # With no pile to spare, the surplus kinds fill them all, and no other card is at the bottom.
    return Exits(settling, homing, spare | either(surplus))


def _exits_by_suit(
    board: Board, places: Cards, placed: Cards, unsettled: Cards, covered: Cards, home: Cards
) -> Exits:
    """A card's one parent takes no other card, and cannot go home before it.

    So only Kings compete for room, and a card that goes home takes no place that is needed.
    """
    settling = places >> 1 & DECK
    if count(unsettled & board.bottoms | placed & KINGS) < PILES:
        settling |= KINGS
    settling &= unsettled & (board.face_up | ~covered)
    return Exits(settling, next_home(home) & places, KINGS)
