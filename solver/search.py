# cython: infer_types=True, auto_pickle=False, binding=False
"""Runs the levels in rounds."""

import cython

if not cython.compiled:
    from solver.board import Board
    from solver.budget import Budget
    from solver.native import HOME, PILES, Move, Word, card_of, target_of
    from solver.playing import Playing


def search(
    board: Board, seconds: float, nodes: int
) -> tuple[bool | None, list[tuple[int, int]], int]:
    budget = Budget(seconds, nodes, 0)
    playing = Playing(board, budget)
    allowance: Word = 2000
    with cython.nogil:
        while True:
            budget.start_round(allowance)
            won = playing.wins()
            if won or budget.spent or not budget.cut:
                break
            allowance += allowance // 5
            playing.standing.noise = 50
    if not won:
        return None if budget.cut else False, [], budget.nodes
    piles = board.start
    line = []
    for index in reversed(range(playing.line.length)):
        move: Move = playing.line.moves[index]
        line.append(
            (
                card_of(move),
                PILES if target_of(move) == HOME else board.pile_of(piles, target_of(move)),
            )
        )
        piles = board.play(piles, move)
    return True, line, budget.nodes
