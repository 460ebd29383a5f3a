# cython: infer_types=True, auto_pickle=False, binding=False
"""A depth-first search that prunes nothing: a reference for the solver's verdicts and speed."""

import math

import cython

if not cython.compiled:
    from solver.blockades import Blockades
    from solver.board import Board
    from solver.budget import Budget
    from solver.keyset import KeySet
    from solver.native import (
        DEEPEST,
        HOME,
        Cards,
        Piles,
        between,
        bit,
        first,
        has,
        key_of,
        move_of,
        next_home,
    )
    from solver.support import Support


def plain_search(board: Board, nodes: int, memory: int = 2**28) -> str:
    """The verdict, without a line."""
    walk = _Walk(board, Budget(math.inf, nodes, memory))
    walk.budget.start_round(nodes)
    with cython.nogil:
        won = walk.wins(board.start, 0)
    return "winnable" if won else "unknown" if walk.incomplete else "lost"


def refused_cards(board: Board) -> list[int]:
    """The cards that can settle or go home at once, though levels 1 and 2 say that they cannot.

    Pruning is sound only if there never are any.
    """
    support = Support(board, Blockades(board, 0))
    span = between(board.start.sets, board.start.sets)
    exits = support.counted(span)
    refused = []
    movers = board.movers(board.start)
    while movers:
        card = first(movers)
        movers ^= bit(card)
        targets = board.targets(board.start, card)
        settles = has(span.least.unsettled, card) and targets & ~bit(HOME) != 0
        may_settle = has(exits.settling, card) and support.settling(span, exits.footing, card) != 0
        may_go_home = has(exits.homing, card) and support.homing(span, exits.footing, card) != 0
        if (settles and not may_settle) or (has(targets, HOME) and not may_go_home):
            refused.append(card)
    return refused


class _Walk:
    def __init__(self, board: Board, budget: Budget) -> None:
        self.board = board
        self.budget = budget
        self.seen = KeySet(budget.memory // 2)
        self.incomplete = False

    def wins(self, piles: Piles, depth: cython.int) -> bool:
        if self.board.is_won(piles):
            return True
        key = key_of(piles.sets, piles.arrangement)
        if self.seen.holds(key):
            return False
        if depth == DEEPEST or not self.budget.spend() or not self.seen.add(key):
            self.incomplete = True
            return False
        movers = self.board.movers(piles)
        eager = movers & (piles.sets.unsettled | next_home(piles.sets.home))
        return self._wins_with(piles, eager, depth) or self._wins_with(piles, movers ^ eager, depth)

    def _wins_with(self, piles: Piles, movers: Cards, depth: cython.int) -> bool:
        while movers:
            card = first(movers)
            movers ^= bit(card)
            targets = self.board.targets(piles, card)
            while targets:
                target = HOME if has(targets, HOME) else first(targets)
                targets ^= bit(target)
                if self.wins(self.board.play(piles, move_of(card, target)), depth + 1):
                    return True
        return False
