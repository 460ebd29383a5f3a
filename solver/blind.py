# cython: infer_types=True, auto_pickle=False, binding=False
"""A simple player who cannot see face-down cards and never takes a move back."""

import cython

if not cython.compiled:
    from solver.board import Board
    from solver.budget import Budget
    from solver.native import HOME, Move, Piles, Word, bit, first, has, move_of


def count_wins(board: Board, tries: cython.int, seed: Word) -> int:
    dice = Budget(0, 0, seed)
    wins: cython.int = 0
    with cython.nogil:
        for _ in range(tries):
            wins += _wins(board, dice)
    return wins


def _wins(board: Board, dice: Budget) -> bool:
    piles = board.start
    while piles.sets.unsettled:
        move = _best_progress(board, dice, piles) or _useful_shuffle(board, dice, piles)
        if not move:
            return False
        piles = board.play(piles, move)
    return True


def _best_progress(board: Board, dice: Budget, piles: Piles) -> Move:
    if safe := board.safe_home(piles.sets):
        return move_of(first(safe), HOME)
    best: cython.int = 0
    hidden = piles.sets.covered & ~board.face_up
    movers = board.movers(piles)
    while movers:
        card = first(movers)
        movers &= movers - 1
        targets = board.targets(piles, card)
        if not has(piles.sets.unsettled, card):
            targets &= bit(HOME)
        while targets:
            target = first(targets)
            targets &= targets - 1
            appeal = dice.random(40) + (0 if target == HOME else 20)
            if board.beneath[card] & hidden:
                appeal += 40 + 4 * board.hidden_under[card]
            best = max(best, appeal << 12 | move_of(card, target))
    return best & 4095


def _useful_shuffle(board: Board, dice: Budget, piles: Piles) -> Move:
    movers = board.movers(piles)
    while movers:
        card = first(movers)
        movers &= movers - 1
        targets = board.targets(piles, card)
        while targets:
            move = move_of(card, first(targets))
            targets &= targets - 1
            if _best_progress(board, dice, board.play(piles, move)):
                return move
    return 0
