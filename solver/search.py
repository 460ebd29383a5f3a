# cython: infer_types=True, auto_pickle=False, binding=False
"""Runs one search from start to finish, with the GIL released."""

import cython

if not cython.compiled:
    from solver.board import Board
    from solver.budget import Budget
    from solver.native import Line
    from solver.pile_search import PileSearch
    from solver.shortener import Shortener


def search(
    board: Board, seconds: float, nodes: int, memory: int = 2**28
) -> tuple[bool | None, list[tuple[int, int]], int]:
    """Return whether the board can be won (None if unknown), the line, and the nodes searched.

    Each move of the line is a card and a pile, where pile 7 is the foundation.
    """
    budget = Budget(seconds, nodes, memory)
    pile_search = PileSearch(board, budget)
    with cython.nogil:
        won = pile_search.wins(board.start)
    if not won:
        return None if budget.spent else False, [], budget.nodes
    shortener = Shortener(board, budget)
    with cython.nogil:
        line = shortener.shorten(_reversed(pile_search.backwards))
    return True, board.spell(_reversed(line)), budget.nodes


def _reversed(line: Line) -> Line:
    turned = line
    for index in range(line.length):
        turned.moves[index] = line.moves[line.length - 1 - index]
    return turned
