# cython: infer_types=True, auto_pickle=False, binding=False
"""A search's limits, and random numbers that repeat on every machine."""

import cython

if not cython.compiled:
    from solver.native import Word, now, scramble


class Budget:
    """`cut` says that the present round must stop, and `spent` that the whole search must.

    Each table may take a fixed part of `memory`, in bytes, and the parts add up to less than all.
    """

    def __init__(self, seconds: float, nodes: Word, memory: Word) -> None:
        self.memory = memory
        self.deadline = now() + seconds
        self.node_limit = nodes
        self.nodes = self.round_limit = 0
        self.cut = self.spent = False

    def renew(self, nodes: Word) -> None:
        """Allow so many more nodes, before the same deadline."""
        self.node_limit = self.nodes + nodes
        self.spent = False

    def start_round(self, nodes: Word) -> None:
        self.round_limit = self.nodes + nodes
        self.cut = False

    def spend(self) -> bool:
        """Count a node, unless the search must stop."""
        if self.nodes >= self.node_limit or (self.nodes % 8 == 0 and self.is_late()):
            self.give_up()
        if self.cut or self.nodes >= self.round_limit:
            self.cut = True
            return False
        self.nodes += 1
        return True

    def give_up(self) -> None:
        self.cut = self.spent = True

    def is_late(self) -> bool:
        return now() >= self.deadline


class Dice:
    def __init__(self, seed: Word) -> None:
        self.state = scramble(seed)

    def roll(self, sides: cython.int) -> cython.int:
        """A number from 0 to one less than `sides`."""
        self.state += 1
        return (scramble(self.state) >> 32) * sides >> 32
