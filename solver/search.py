# cython: infer_types=True, auto_pickle=False, binding=False
"""Runs one search from start to finish, with the GIL released."""

import cython

if not cython.compiled:
    from solver.board import Board
    from solver.budget import Budget
    from solver.native import HOME, PILES, Line, Move, Word, card_of, target_of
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
        won = _wins(playing, budget)
    if not won:
        return None if budget.spent else False, [], budget.nodes
    shortening = Shortening(board, budget)
    with cython.nogil:
        line = shortening.shorten(_reversed(playing.backwards))
    piles = board.start
    moves = []
    for index in range(line.length):
        move: Move = line.moves[index]
        target = target_of(move)
        moves.append((card_of(move), PILES if target == HOME else board.pile_of(piles, target)))
        piles = board.play(piles, move)
    return True, moves, budget.nodes


def _wins(playing: Playing, budget: Budget) -> bool:
    """Search in ever longer rounds, since a bad early choice can cost far more than a new start."""
    allowance: Word = 2000
    while True:
        budget.start_round(allowance)
        if playing.wins():
            return True
        if budget.spent or not budget.cut:
            return False
        playing.restart()
        allowance += allowance // 10


def _reversed(line: Line) -> Line:
    turned = line
    for index in range(line.length):
        turned.moves[index] = line.moves[line.length - 1 - index]
    return turned
