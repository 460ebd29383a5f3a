# cython: infer_types=True, auto_pickle=False, binding=False
"""Level 3: real piles.

A move either makes progress or is a *shuffle*, which moves a settled card and can be taken back.
The search goes depth first through progress, and breadth first through the shuffles in between,
so it shuffles no more than it must. It tries progress only where level 2 still wins after it.
"""

import cython

if not cython.compiled:
    from solver.board import Board
    from solver.budget import Budget
    from solver.keyset import KeySet
    from solver.native import (
        HOME,
        KINGS,
        LONGEST_LINE,
        MOVE_BITS,
        TABLE,
        Line,
        Move,
        Piles,
        Ranking,
        Word,
        Words,
        bit,
        empty_ranking,
        first,
        has,
        key_of,
        move_in,
        move_of,
        release,
        resize,
    )
    from solver.planner import Planner


class PileSearch:
    backwards: Line  # the winning line, last move first
    queue: Words  # shuffles: the index of the one before, then the move

    def __init__(self, board: Board, budget: Budget) -> None:
        self.board = board
        self.budget = budget
        self.planner = Planner(board, budget)
        self.seen = KeySet(budget.memory // 8)
        self.lost = KeySet(budget.memory // 8)
        self.queued = self.capacity = 0

    def __dealloc__(self) -> None:
        release(self.queue)

    def wins(self, piles: Piles) -> bool:
        """False proves a loss, unless the budget is spent. Any position after the start will do.

        It searches in ever longer rounds, since a bad early choice can cost far more than a new
        start.
        """
        allowance: Word = 2000
        while True:
            self.seen.clear()
            self.queued = self.backwards.length = 0
            self.budget.start_round(allowance)
            # By suit, most deals are plainly lost from the start.
            if self.board.by_suit and self.planner.is_blocked(piles.sets) and self.budget.spend():
                return False
            if self.planner.wins(piles.sets) and self._search(piles):
                return True
            if self.budget.spent or not self.budget.cut:
                return False
            self.planner.restart()
            allowance += allowance // 10

    def forget(self) -> None:
        """Make ready for a board that has been laid out anew."""
        self.planner.forget()
        self.lost.clear()

    def _search(self, piles: Piles) -> bool:
        if self.board.is_won(piles):
            return True
        if safe := self.board.safe_home(piles.sets):
            return self._follows(piles, move_of(first(safe), HOME))
        if not piles.sets.unsettled:
            # Only runs on Aces are left. They fill at most four piles, so another is empty.
            kings = KINGS
            while piles.under[first(kings)] == TABLE:
                kings &= kings - 1
            return self._follows(piles, move_of(first(kings), TABLE))
        key = key_of(piles.sets, piles.arrangement)
        if self.lost.holds(key):
            return False
        if self._shuffles_to_win(piles):
            return True
        # Progress cannot be taken back, so this failure does not depend on an open search.
        if not self.budget.cut:
            self.lost.add(key)
        return False

    def _shuffles_to_win(self, piles: Piles) -> bool:
        start = index = self.queued
        self._enqueue(piles, 0)
        while index < self.queued and self.budget.spend():
            shuffled = self._shuffled(piles, index)
            if self._progresses_to_win(shuffled):
                while self.queue[index] and self._record(move_in(self.queue[index])):
                    index = self.queue[index] >> MOVE_BITS
                return not self.budget.cut
            movers = self.board.movers(shuffled) & ~piles.sets.unsettled
            while movers:
                card = first(movers)
                movers ^= bit(card)
                targets = self.board.targets(shuffled, card) & ~bit(HOME)
                while targets:
                    move = move_of(card, first(targets))
                    targets &= targets - 1
                    self._enqueue(self.board.play(shuffled, move), index << MOVE_BITS | move)
            index += 1
        self.queued = start
        return False

    def _progresses_to_win(self, piles: Piles) -> bool:
        choices = self._progress(piles)
        while choices.length and not self.budget.cut:
            choices.length -= 1
            move = move_in(choices.ranked[choices.length])
            after = self.board.advance(piles.sets, move)
            if self.planner.wins(after) and self._follows(piles, move):
                return True
        return False

    def _progress(self, piles: Piles) -> Ranking:
        """The moves that make progress, the most promising last."""
        choices = empty_ranking()
        movers = self.board.movers(piles)
        while movers:
            card = first(movers)
            movers ^= bit(card)
            targets = self.board.targets(piles, card)
            if not has(piles.sets.unsettled, card):
                targets &= bit(HOME)
            while targets:
                target = first(targets)
                targets ^= bit(target)
                move = move_of(card, target)
                appeal = self.planner.appeal(piles.sets, card, target == HOME)
                if self.planner.has_plan(self.board.advance(piles.sets, move)):
                    appeal += 10_000
                if target != TABLE or has(KINGS, card):
                    appeal += 20  # where any card may fill an empty pile, keep it for last
                place = choices.length
                while place and choices.ranked[place - 1] >> MOVE_BITS > appeal:
                    choices.ranked[place] = choices.ranked[place - 1]
                    place -= 1
                choices.ranked[place] = appeal << MOVE_BITS | move
                choices.length += 1
        return choices

    def _follows(self, piles: Piles, move: Move) -> bool:
        return self._search(self.board.play(piles, move)) and self._record(move)

    def _record(self, move: Move) -> bool:
        if self.backwards.length == LONGEST_LINE:
            self.budget.give_up()
            return False
        self.backwards.moves[self.backwards.length] = move
        self.backwards.length += 1
        return True

    def _enqueue(self, piles: Piles, entry: Word) -> None:
        key = key_of(piles.sets, piles.arrangement)
        if self.seen.holds(key):  # already queued here, or searched in vain earlier in this round
            return
        if self.queued == self.capacity and (queue := resize(self.queue, self.capacity * 2 + 256)):
            self.queue, self.capacity = queue, self.capacity * 2 + 256
        if self.queued < self.capacity and self.seen.add(key):
            self.queue[self.queued] = entry
            self.queued += 1
        else:
            self.budget.cut = True  # out of room: a restart empties both

    def _shuffled(self, piles: Piles, index: Word) -> Piles:
        entry = self.queue[index]
        if not entry:
            return piles
        return self.board.play(self._shuffled(piles, entry >> MOVE_BITS), move_in(entry))
