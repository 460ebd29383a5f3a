# cython: infer_types=True, auto_pickle=False, binding=False
"""Solves sampled worlds, each at the start and after every choice."""

import cython

if not cython.compiled:
    from solver.board import Board
    from solver.budget import Dice
    from solver.choices import Choices
    from solver.native import HOME, PILES, UNSETTLED, WON, Card, Cards, Word, bit, card_of, has
    from solver.worlds import World


class Sampler:
    wins: list[Word]  # for the start and then each choice, a bit for each world of a batch

    def __init__(self, board: Board, known: Cards, seed: Word, seconds: float, nodes: Word) -> None:
        self.world = World(board, seconds, nodes)
        self.choices = Choices(self.world.board)
        self.dice = Dice(seed)
        self.tried = self.unsettled = self.winnable = 0
        with cython.nogil:
            self.world.hide(known)
            self.choices.find()

    def lines(self) -> list[list[tuple[int, int]]]:
        """The moves of each choice, the most appealing choice first."""
        board = self.world.board
        return [board.spell(self.choices.backwards(index)) for index in range(self.choices.length)]

    def legal_moves(self) -> list[tuple[tuple[int, int], tuple[int, int]]]:
        """Each move, and the move that stands for it: choices use only the first empty pile."""
        board = self.world.board
        movers = board.movers(board.start)
        moves = []
        for card in range(64):
            targets: Cards = board.targets(board.start, card) if has(movers, card) else 0
            for pile in range(PILES):
                top: Card = board.start.top[pile]
                if has(targets, top):
                    moves.append(((card, pile), (card, board.pile_of(board.start, top))))
            if has(targets, HOME):
                moves.append(((card, PILES), (card, PILES)))
        return moves

    def nodes(self) -> int:
        return self.world.budget.nodes

    def run(self, worlds: cython.int, exact: bool, nodes: Word, enough: cython.int) -> list[int]:
        """For the start and then each choice, a number with a bit set for each world that is won.

        The worlds are random or, if `exact`, all that there are. It stops at the deadline, and
        begins no world once it has searched `nodes` in all, or `enough` of them have been won.
        """
        numbered: cython.bint = exact
        wins = [0] * (self.choices.length + 1)
        while self._goes_on(worlds, nodes, enough) and not self.world.budget.is_late():
            start: cython.int = self.tried
            with cython.nogil:
                for row in range(self.choices.length + 1):
                    self.wins[row] = 0
                while self._goes_on(min(worlds, start + 64), nodes, enough):
                    if numbered:
                        # A prime stride spreads the worlds out, in case not all are tried.
                        number: Word = self.tried
                        self.world.arrange(number * 1_000_003)
                    else:
                        self.world.deal(self.dice)
                    if self._judge(bit(self.tried - start)) == UNSETTLED:
                        if self.world.budget.is_late():
                            break
                        self.unsettled += 1
                    self.tried += 1
            for row in range(self.choices.length + 1):
                batch: int = self.wins[row]
                wins[row] |= batch << start
        return wins

    def _goes_on(self, worlds: cython.int, nodes: Word, enough: cython.int) -> bool:
        return self.tried < worlds and self.world.budget.nodes < nodes and self.winnable < enough

    def _judge(self, mark: Word) -> cython.int:
        """Mark the wins in this world, unless any verdict is missing."""
        verdict = self.world.verdict(self.world.board.start, 0)
        if verdict != WON:
            return verdict
        for index in range(self.choices.length):
            moved = bit(card_of(self.choices.found[index].move))
            verdict = self.world.verdict(self.choices.after(index), moved)
            if verdict == UNSETTLED:
                for row in range(index + 1):
                    self.wins[row] &= ~mark
                return UNSETTLED
            if verdict == WON:
                self.wins[index + 1] |= mark
        self.wins[0] |= mark
        self.winnable += 1
        return WON
