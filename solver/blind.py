# cython: infer_types=True, auto_pickle=False, binding=False
"""A simple player who cannot see face-down cards, plans nothing and never takes a move back."""

import cython

if not cython.compiled:
    from solver.board import Board
    from solver.budget import Dice
    from solver.native import (
        HOME,
        KINGS,
        MOVE_BITS,
        TABLE,
        Move,
        Piles,
        Word,
        bit,
        first,
        has,
        move_in,
        move_of,
    )


def count_wins(board: Board, tries: cython.int, seed: Word) -> int:
    """Play the board so many times, with the GIL released."""
    dice = Dice(seed)
    wins: cython.int = 0
    with cython.nogil:
        for _ in range(tries):
            wins += _wins(board, dice)
    return wins


def _wins(board: Board, dice: Dice) -> bool:
    piles = board.start
    while piles.sets.unsettled:
        move = _best_progress(board, dice, piles) or _useful_shuffle(board, dice, piles)
        if not move:
            return False
        piles = board.play(piles, move)
    return True


def _best_progress(board: Board, dice: Dice, piles: Piles) -> Move:
    """Prefer turning up cards, deepest pile first. Filling a pile and going home come last."""
    if safe := board.safe_home(piles.sets):
        return move_of(first(safe), HOME)
    best: cython.int = 0
    movers = board.movers(piles)
    while movers:
        card = first(movers)
        movers ^= bit(card)
        targets = board.targets(piles, card)
        if not has(piles.sets.unsettled, card):
            targets &= bit(HOME)
        while targets:
            target = first(targets)
            targets ^= bit(target)
            appeal: cython.int = dice.roll(40)
            if target < TABLE or (target == TABLE and has(KINGS, card)):
                appeal += 20
            if board.beneath[card] & piles.sets.covered & ~board.face_up:
                appeal += 20 + 4 * board.hidden_under[card]
            best = max(best, appeal << MOVE_BITS | move_of(card, target))
    return move_in(best)


def _useful_shuffle(board: Board, dice: Dice, piles: Piles) -> Move:
    """With no progress to make, find a move that allows some. No such move turns up a card."""
    movers = board.movers(piles)
    while movers:
        card = first(movers)
        movers ^= bit(card)
        targets = board.targets(piles, card)
        while targets:
            move = move_of(card, first(targets))
            targets &= targets - 1
            if _best_progress(board, dice, board.play(piles, move)):
                return move
    return 0
