# cython: infer_types=True, auto_pickle=False, binding=False
"""The careful player takes the route with the best odds, never peeks and never undoes."""

import cython

if not cython.compiled:
    from solver.board import Board
    from solver.budget import Dice
    from solver.choices import Choices
    from solver.native import LOST, UNSETTLED, WON, Piles, Word, count
    from solver.routes import Routes
    from solver.worlds import World


def play(
    board: Board, seed: Word, seconds: float, nodes: Word, stop_when_lost: bool
) -> tuple[bool | None, list[tuple[int, int]]]:
    """Return whether the player wins (None if time or nodes ran out), and its moves.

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
        if player.world.budget.is_late() or player.world.budget.nodes > nodes:
            return None, moves
        if choice < 0:
            return False, moves
        line = player.routes.backwards(choice)
        moves += player.world.board.spell(line)
        for step in range(line.length - 1, -1, -1):
            piles = table.play(piles, line.moves[step])
    return True, moves


class CarefulPlayer:
    losses: list[int]  # by route, the winnable worlds that it throws away
    in_running: list[bool]
    loses_here: list[bool]

    def __init__(self, board: Board, seed: Word, seconds: float) -> None:
        self.world = World(board, seconds, 0)
        self.choices = Choices(self.world.board)
        self.routes = Routes(self.world.board)
        self.dice = Dice(seed)

    def choose(self, table: Board, piles: Piles) -> cython.int:
        """The index of the best of `routes`, or -1 if there are none."""
        self.world.board.take_up(table, piles)
        self.world.hide(0)
        self.choices.find()
        self.routes.begin(self.choices)
        if self.choices.length <= 1:
            return self.choices.length - 1
        if self.world.board.safe_home(piles.sets):
            return 0
        if count(self.world.unseen) <= 1:
            return self._first_to_win()
        # Such a choice seldom loses, and is slowest to evaluate while many cards are hidden.
        if self.choices.found[0].uncontested and count(self.world.unseen) > 6:
            return 0
        self.routes.extend()
        return self._weigh(128)

    def _first_to_win(self) -> cython.int:
        """The first choice that wins, for when there is only one world."""
        self.world.nodes = 100_000
        self.world.arrange(0)
        for index in range(self.routes.length):
            if self.world.verdict(self.routes.after(index), 0) == WON:
                return index
        return 0

    def _weigh(self, wanted: cython.int) -> cython.int:
        """Try the routes in up to `wanted` winnable worlds, and stop once one is clearly best."""
        self.world.nodes = 2500  # more worlds help more than a long search of one
        for index in range(self.routes.length):
            self.losses[index] = 0
            self.in_running[index] = (
                self.routes.found[index].turns or self.routes.found[index].steps == 1
            )
        best: cython.int = 0
        winnable: cython.int = 0
        # By suit, as few as one world in a hundred can be won.
        for _ in range((100 if self.world.board.by_suit else 3) * wanted):
            self.world.deal(self.dice)
            if not self._judge():
                continue
            winnable += 1
            for index in range(self.routes.length):
                lead = self._cost(best) - self._cost(index)
                if self.in_running[index] and (lead > 0 or (lead == 0 and index < best)):
                    best = index
            if not self.losses[best] and winnable >= (24 if self.routes.found[best].turns else 48):
                break
            if winnable == wanted or self._drop_stragglers(best) == 1:
                break
        return best

    def _judge(self) -> bool:
        """Count this world's losses. False if it cannot be won, or a verdict is missing."""
        if self.world.verdict(self.world.board.start, 0) != WON:
            return False
        for index in range(self.routes.length):
            verdict: cython.int = WON
            if self.in_running[index]:
                moved = self.routes.found[index].moved
                verdict = self.world.verdict(self.routes.after(index), moved)
            if verdict == UNSETTLED:
                return False
            self.loses_here[index] = verdict == LOST
        for index in range(self.routes.length):
            self.losses[index] += self.loses_here[index]
        return True

    def _cost(self, index: cython.int) -> cython.int:
        """Losses count ten times for a lone choice that turns no card, as it reveals nothing."""
        if self.routes.found[index].turns:
            return 2 * self.losses[index]
        return 20 * self.losses[index] + 1

    def _drop_stragglers(self, best: cython.int) -> cython.int:
        """Drop the routes that are two standard errors behind, and count the rest."""
        left: cython.int = 0
        for index in range(self.routes.length):
            gap = self.losses[index] - self.losses[best]
            if gap > 0 and gap * gap > 4 * (self.losses[index] + self.losses[best] + 1):
                self.in_running[index] = False
            left += self.in_running[index]
        return left
