"""A position's odds: the share of arrangements of the unseen cards in which it can be won."""

import math
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from solver.limits import check_nodes, check_seconds
from solver.position import NUMBERS, move_names, read_board
from solver.sampler import Sampler

MOST_SAMPLES = 100_000
NODES_A_WORLD = 50_000

Move = TypeVar("Move")  # text such as "9S-6" here; a caller may put its own type in


@dataclass(frozen=True)
class Choice(Generic[Move]):
    """A move that makes progress, after the fewest shuffles that allow it."""

    moves: tuple[Move, ...]
    share: float
    wins: int  # bit n is set if world n can still be won after it


@dataclass(frozen=True)
class Odds(Generic[Move]):
    """Every share is of the same worlds: those tried, less the unsettled ones.

    If that leaves none, `share` is None, and there are no moves or choices.
    """

    share: float | None
    moves: dict[Move, float]  # the odds after each legal move
    choices: tuple[Choice[Move], ...]  # the best first
    samples: int  # the worlds tried
    unsettled: int  # those in which the solver ran out of nodes
    exact: bool  # every arrangement was tried and settled
    nodes: int
    ms: float
    plain: "Odds[Move] | None" = None  # set by `if_winnable`: the shares of all the worlds

    @property
    def best(self) -> Move | None:
        """The first move of the best choice."""
        return self.choices[0].moves[0] if self.choices else None

    def if_winnable(self) -> "Odds[Move]":
        """The same odds among only the worlds that can be won, which `samples` then counts.

        `share` becomes 1, unless there are none.
        """
        whole = self.share or 1.0
        return replace(
            self,
            share=self.share and 1.0,
            moves={move: share / whole for move, share in self.moves.items()},
            choices=tuple(replace(each, share=each.share / whole) for each in self.choices),
            samples=round((self.share or 0) * (self.samples - self.unsettled)),
            unsettled=0,
            plain=self,
        )

    def error(self, one: Choice[Move], other: Choice[Move]) -> float:
        """The standard error of the difference between the shares of two of these choices.

        Only the worlds that one wins and the other loses add to it.
        """
        worlds = self.samples - self.unsettled
        if self.exact or not worlds:
            return 0.0
        differing = (one.wins ^ other.wins).bit_count() / worlds
        return math.sqrt(max(differing - (one.share - other.share) ** 2, 0) / worlds)


def odds(
    variant: str,
    piles: Sequence[Sequence[str]],
    face_down: Sequence[int],
    *,
    seen: Collection[str] = (),
    samples: int = 200,
    until_won: int = MOST_SAMPLES,
    seed: int = 0,
    nodes: int | None = NODES_A_WORLD,
    nodes_in_all: int | None = None,
    seconds: float | None = None,
) -> Odds[str]:
    """Estimate the odds from random *worlds*: arrangements of the face-down cards not in `seen`.

    Where those cards really lie changes nothing. If there are no more than `samples` worlds, each
    is tried once. `nodes` is the budget for each world. No more worlds are tried after
    `nodes_in_all` or `seconds`, or once `until_won` of them have been won. Without `seconds` the
    answer repeats exactly. The GIL is released.

    Here either King may take the empty pile, and only the one that lies on the Six wins:

    >>> piles = [["6C", "KS"], ["9C", "KC"], [], ["7C"], ["8C"], ["JC", "TC"], ["QS", "QC"]]
    >>> found = odds("hard", piles, [1, 1, 0, 0, 0, 0, 0])
    >>> found.share, found.moves, found.exact
    (1.0, {'KC-3': 0.5, 'KS-3': 0.5}, True)
    >>> odds("hard", piles, [1, 1, 0, 0, 0, 0, 0], seen={"6C"}).best
    'KS-3'
    """
    started = time.perf_counter()
    if not isinstance(samples, int) or not 0 < samples <= MOST_SAMPLES:
        raise ValueError(f"The samples must number from 1 to {MOST_SAMPLES:,}, not {samples!r}.")
    board = read_board(variant, piles, face_down)
    for card in seen:
        if card not in NUMBERS:
            raise ValueError(f"Unknown card {card!r}.")
    hidden = {card for pile, count in zip(piles, face_down, strict=True) for card in pile[:count]}
    worlds = math.factorial(len(hidden.difference(seen)))
    known = sum(1 << NUMBERS[card] for card in hidden.intersection(seen))
    sampler = Sampler(board, known, seed % 2**64, check_seconds(seconds), check_nodes(nodes))
    start, *rows = sampler.run(
        min(worlds, samples), worlds <= samples, check_nodes(nodes_in_all), min(until_won, samples)
    )

    share, moves, choices = None, {}, []
    if settled := sampler.tried - sampler.unsettled:
        share = start.bit_count() / settled
        choices = [
            Choice(move_names(line), wins.bit_count() / settled, wins)
            for line, wins in zip(sampler.lines(), rows, strict=True)
        ]
        direct = {choice.moves[0]: choice.share for choice in choices if len(choice.moves) == 1}
        # Any other move is a shuffle, which can be taken back.
        for move, like in map(move_names, sampler.legal_moves()):
            moves[move] = direct.get(like, share)
    return Odds(
        share=share,
        moves=moves,
        choices=tuple(sorted(choices, key=lambda choice: -choice.share)),
        samples=sampler.tried,
        unsettled=sampler.unsettled,
        exact=settled == worlds <= samples,
        nodes=sampler.nodes(),
        ms=(time.perf_counter() - started) * 1000,
    )
