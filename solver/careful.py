# cython: infer_types=True, auto_pickle=False, binding=False
"""The careful player takes the choice with the best odds, never peeks and never undoes."""

import cython

if not cython.compiled:
    from solver.board import Board
    from solver.budget import Dice
    from solver.choices import Choices
    from solver.native import LOST, WON, Piles, Word, count
    from solver.worlds import World


def play(
    board: Board, seed: Word, seconds: float, stop_when_lost: bool
) -> tuple[bool | None, list[tuple[int, int]]]:
    """Return whether the player wins (None if time ran out), and its moves.

    With `stop_when_lost`, the solver watches the real cards and ends a game that cannot be won.
    """
    player = CarefulPlayer(board, seed, seconds)
    watcher = World(board, seconds, 20_000)
    watching: cython.bint = stop_when_lost
    table: Board = watcher.board
    moves: list[tuple[int, int]] = []
    piles = table.start
    while not table.is_won(piles):
        with cython.nogil:
            watcher.budget.renew(watcher.nodes)
            if watching and watcher.verdict(piles, 0) == LOST:
                choice = -1
            else:
                choice = player.choose(table, piles)
        if player.world.budget.is_late():
            return None, moves
        if choice < 0:
            return False, moves
        line = player.choices.backwards(choice)
        moves += player.world.board.spell(line)
        for step in range(line.length - 1, -1, -1):
            piles = table.play(piles, line.moves[step])
    return True, moves


class CarefulPlayer:
    losses: list[int]  # by choice, the winnable worlds that it throws away

    def __init__(self, board: Board, seed: Word, seconds: float) -> None:
        self.world = World(board, seconds, 5000)
        self.choices = Choices(self.world.board)
        self.dice = Dice(seed)

    def choose(self, table: Board, piles: Piles) -> cython.int:
        """The index of the best of `choices`, or -1 if there are none."""
        self.world.board.take_up(table, piles)
        self.world.hide(0)
        self.choices.find()
        if self.choices.length <= 1:
            return self.choices.length - 1
        if self.world.board.safe_home(piles.sets):
            return 0
        return self._weigh()

    def _weigh(self) -> cython.int:
        for index in range(self.choices.length):
            self.losses[index] = 0
        for _ in range(48 if count(self.world.unseen) > 1 else 1):
            self.world.deal(self.dice)
            if self.world.verdict(self.world.board.start, 0) == WON:
                for index in range(self.choices.length):
                    move = self.choices.found[index].move
                    self.losses[index] += self.world.verdict(self.choices.after(index), move) != WON
        best: cython.int = 0
        for index in range(self.choices.length):
            if self.losses[index] < self.losses[best]:
                best = index
        return best
