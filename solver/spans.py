# cython: infer_types=True, auto_pickle=False, binding=False
"""Widens a lost span, so that one dead end rules out all positions lost for the same reason.

Each step widens the span by one fact, and is kept only if `Support.reach` proves the wider span
lost too. The order of the steps decides how much is learned, never whether it is true.
"""

import cython

if not cython.compiled:
    from solver.native import (
        HOME,
        TABLE,
        Cards,
        Exits,
        Sets,
        Span,
        between,
        bit,
        either,
        first,
        last_home,
        move_of,
        next_home,
    )
    from solver.support import Support


def widen(support: Support, span: Span) -> Span:
    """A lost span that holds this lost one, and as much more as can be proved."""
    # Beyond counting, only the checks that held a card back at the dead end are worth their cost.
    refused = support.counted(span)
    checked = refused.settling | refused.homing | support.blockades.watched
    span = _lower(support, span, checked)
    # Most searches of Yukon Kings are too short for `_raise` to save time.
    if support.board.wraps and support.blockades.length < 64:
        return span
    return _raise(support, span, checked)


def _lower(support: Support, span: Span, checked: Cards) -> Span:
    """Lower the least progress, by removing the moves that the loss does not depend on."""
    start = support.board.start.sets
    rest = span.least.paired & ~start.paired
    while rest:
        least = span.least
        least.paired ^= bit(first(rest))
        rest &= rest - 1
        span = _if_lost(support, span, least, checked)
    needed = start.home
    while rest := last_home(span.least.home) & ~needed:
        least = span.least
        least.home ^= bit(first(rest))
        needed |= bit(first(rest))
        span = _if_lost(support, span, least, checked)
    rest = start.unsettled & ~(span.least.unsettled | span.least.home | either(span.least.paired))
    while rest:
        least = span.least
        least.unsettled |= bit(first(rest))
        rest &= rest - 1
        span = _if_lost(support, span, least, checked)
    return span


def _if_lost(support: Support, span: Span, least: Sets, checked: Cards) -> Span:
    most = support.reach(between(least, span.most), checked, Exits(0, 0, 0))
    return between(least, most) if most.unsettled else span


def _raise(support: Support, span: Span, checked: Cards) -> Span:
    """Raise the most progress, by moving the stuck cards that would not free the rest."""
    fatal = Exits(0, 0, 0)
    while True:
        homing: Cards = 0 if support.board.wraps else next_home(span.most.home) & ~fatal.homing
        settling = span.most.unsettled & ~fatal.settling
        if not homing | settling:
            return span
        card = first(homing or settling)
        step = support.board.advance(span.most, move_of(card, HOME if homing else TABLE))
        most = support.reach(between(span.least, step), checked, fatal)
        if most.unsettled:
            span.most = most
        elif homing:
            fatal.homing |= bit(card)
        else:
            fatal.settling |= bit(card)
