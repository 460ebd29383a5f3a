# cython: infer_types=True, auto_pickle=False, binding=False
"""Finds what matters in a loss, so that one dead end rules out every other like it.

Each step widens the span by one fact, and is kept only if `Standing.reach` proves the wider span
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
    from solver.standing import Standing


def widen(standing: Standing, span: Span) -> Span:
    """A lost span that holds this lost one, and as much more as can be proved."""
    # Beyond counting, only the checks that held a card back at the dead end are worth their cost.
    refused = standing.counted(span)
    checked = refused.settling | refused.homing | standing.blockades.watched
    span = _lower(standing, span, checked)
    # Most searches of Yukon Kings end before raising has repaid its cost.
    if standing.board.wraps and standing.blockades.length < 64:
        return span
    return _raise(standing, span, checked)


def _lower(standing: Standing, span: Span, checked: Cards) -> Span:
    """Forget the moves that are not to blame."""
    start = standing.board.start.sets
    rest = span.least.paired & ~start.paired
    while rest:
        least = span.least
        least.paired ^= bit(first(rest))
        rest &= rest - 1
        span = _if_lost(standing, span, least, checked)
    needed = start.home
    while rest := last_home(span.least.home) & ~needed:
        least = span.least
        least.home ^= bit(first(rest))
        needed |= bit(first(rest))
        span = _if_lost(standing, span, least, checked)
    rest = start.unsettled & ~(span.least.unsettled | span.least.home | either(span.least.paired))
    while rest:
        least = span.least
        least.unsettled |= bit(first(rest))
        rest &= rest - 1
        span = _if_lost(standing, span, least, checked)
    return span


def _if_lost(standing: Standing, span: Span, least: Sets, checked: Cards) -> Span:
    most = standing.reach(between(least, span.most), checked, Exits(0, 0, 0))
    return between(least, most) if most.unsettled else span


def _raise(standing: Standing, span: Span, checked: Cards) -> Span:
    """Let go the stuck cards that would not free the rest."""
    fatal = Exits(0, 0, 0)
    while True:
        homing: Cards = 0 if standing.board.wraps else next_home(span.most.home) & ~fatal.homing
        settling = span.most.unsettled & ~fatal.settling
        if not homing | settling:
            return span
        card = first(homing or settling)
        step = standing.board.advance(span.most, move_of(card, HOME if homing else TABLE))
        most = standing.reach(between(span.least, step), checked, fatal)
        if most.unsettled:
            span.most = most
        elif homing:
            fatal.homing |= bit(card)
        else:
            fatal.settling |= bit(card)
