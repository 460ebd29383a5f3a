# cython: infer_types=True, auto_pickle=False, binding=False
"""Level 3."""

import cython

if not cython.compiled:
    from solver.board import Board
    from solver.budget import Budget
    from solver.keyset import KeySet
    from solver.native import (
        HOME,
        KINGS,
        LONGEST_LINE,
        TABLE,
        Line,
        Move,
        Piles,
        Word,
        Words,
        bit,
        card_of,
        first,
        has,
        key_of,
        move_of,
        no_choices,
        offer,
        release,
        resize,
        scramble,
        target_of,
    )
    from solver.standing import Standing


class Playing:
    line: Line
    queue: Words
    capacity: Word

    def __init__(self, board: Board, budget: Budget) -> None:
        self.board = board
        self.budget = budget
        self.standing = Standing(board, budget)
        self.visited = KeySet(32)

    def __dealloc__(self) -> None:
        release(self.queue)

    def wins(self) -> bool:
        self.visited.clear()
        self.queued = self.line.length = 0
        if self.board.fillers == KINGS and not self.standing.wins(self.board.start.sets):
            return False
        return self._search(self.board.start)

    def _search(self, piles: Piles) -> bool:
        if self.board.is_won(piles):
            return True
        if safe := self.board.safe_home(piles.sets):
            return self._follows(piles, move_of(first(safe), HOME))
        if not piles.sets.unsettled:
            kings = KINGS
            while piles.under[first(kings)] == TABLE:
                kings &= kings - 1
            return self._follows(piles, move_of(first(kings), TABLE))
        start = index = self.queued
        self._enqueue(piles, 0)
        while index < self.queued and self.budget.spend():
            shuffled = self._shuffled(piles, index)
            if self._progresses(shuffled):
                while self.queue[index]:
                    self._record(self.queue[index] & 4095)
                    index = self.queue[index] >> 12
                return not self.budget.cut
            movers = self.board.movers(shuffled) & ~piles.sets.unsettled
            while movers:
                card = first(movers)
                movers &= movers - 1
                targets = self.board.targets(shuffled, card) & ~bit(HOME)
                while targets:
                    move = move_of(card, first(targets))
                    targets &= targets - 1
                    self._enqueue(self.board.play(shuffled, move), index << 12 | move)
            index += 1
        self.queued = start
        return False

    def _progresses(self, piles: Piles) -> bool:
        choices = no_choices()
        sets = piles.sets
        gated: cython.bint = self.board.fillers == KINGS
        movers = self.board.movers(piles)
        while movers:
            card = first(movers)
            movers &= movers - 1
            targets = self.board.targets(piles, card)
            if not has(sets.unsettled, card):
                targets &= bit(HOME)
            while targets:
                target = first(targets)
                targets &= targets - 1
                appeal: cython.int = self.standing.appeal(sets, card, target == HOME) + 20 * (
                    target != TABLE
                )
                if gated and self.standing.is_proved_won(
                    self.board.advance(sets, card, target == HOME)
                ):
                    appeal += 1000
                if choices.length < 64:
                    choices = offer(choices, move_of(card, target), appeal)
                else:
                    self.budget.cut = True
        while choices.length and not self.budget.cut:
            choices.length -= 1
            move = choices.ranked[choices.length] & 4095
            after = self.board.advance(sets, card_of(move), target_of(move) == HOME)
            if (not gated or self.standing.wins(after)) and self._follows(piles, move):
                return True
        return False

    def _follows(self, piles: Piles, move: Move) -> bool:
        return self._search(self.board.play(piles, move)) and self._record(move)

    def _record(self, move: Move) -> bool:
        if self.line.length == LONGEST_LINE:
            self.budget.cut = True
            return False
        self.line.moves[self.line.length] = move
        self.line.length += 1
        return True

    def _enqueue(self, piles: Piles, entry: Word) -> None:
        key = scramble(key_of(piles.sets)) ^ piles.arrangement
        if self.visited.holds(key):
            return
        if self.queued == self.capacity and (queue := resize(self.queue, self.capacity * 2 + 256)):
            self.queue, self.capacity = queue, self.capacity * 2 + 256
        if self.queued < self.capacity and self.visited.add(key):
            self.queue[self.queued] = entry
            self.queued += 1
        else:
            self.budget.cut = self.budget.spent = True

    def _shuffled(self, piles: Piles, index: Word) -> Piles:
        entry = self.queue[index]
        if not entry:
            return piles
        return self.board.play(self._shuffled(piles, entry >> 12), entry & 4095)
