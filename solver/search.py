# cython: infer_types=True, auto_pickle=False, binding=False
"""Runs one search from start to finish, with the GIL released."""

import cython

if not cython.compiled:
    from solver.board import Board
    from solver.budget import Budget
    from solver.native import Line
    from solver.playing import Playing
    from solver.shortening import Shortening


def search(
    board: Board, seconds: float, nodes: int, memory: int = 2**28
) -> tuple[bool | None, list[tuple[int, int]], int]:
    """Return whether the board can be won (None if unknown), the line, and the nodes searched.

    Each move of the line is a card and a pile, where pile 7 is the foundation.
    """
    budget = Budget(seconds, nodes, memory)
    playing = Playing(board, budget)
    with cython.nogil:
        won = playing.wins(board.start)
    if not won:
        return None if budget.spent else False, [], budget.nodes
    shortening = Shortening(board, budget)
    with cython.nogil:
        line = shortening.shorten(_reversed(playing.backwards))
    return True, board.spell(_reversed(line)), budget.nodes


def _reversed(line: Line) -> Line:
    turned = line
    for index in range(line.length):
        turned.moves[index] = line.moves[line.length - 1 - index]
    return turned
