# cython: infer_types=True, auto_pickle=False, binding=False
"""A search's limits, and its own repeatable stream of random numbers."""

import cython

if not cython.compiled:
    from solver.native import Word, now, scramble


class Budget:
    """`cut` says that the present round must stop, and `spent` that the whole search must."""

    def __init__(self, seconds: float, nodes: Word, seed: Word) -> None:
        self.deadline = now() + seconds
        self.node_limit = nodes
        self.seed = scramble(seed)
        self.nodes = self.round_limit = 0
        self.cut = self.spent = False

    def start_round(self, nodes: Word) -> None:
        self.round_limit = min(self.nodes + nodes, self.node_limit)
        self.cut = self.spent

    def spend(self) -> bool:
        """Count a node, unless the search must stop."""
        if self.nodes >= self.round_limit:
            self.cut = True
            self.spent = self.spent or self.nodes >= self.node_limit
        elif self.nodes % 32 == 0 and self.is_late():
            self.cut = self.spent = True
        if self.cut:
            return False
        self.nodes += 1
        return True

    def is_late(self) -> bool:
        return now() >= self.deadline

    def random(self, bound: cython.int) -> cython.int:
        self.seed += 1
        return (scramble(self.seed) >> 32) * bound >> 32
