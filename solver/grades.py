"""Grades a deal by how a player who cannot see its face-down cards fares."""

from collections.abc import Sequence
from dataclasses import dataclass

from solver.blind import count_wins
from solver.position import RULES, read_board

GRADES = ("gentle", "moderate", "tough", "hard")
TRIES = 200
GRADED_VARIANTS = tuple(name for name, rules in RULES.items() if rules.least_shares)


@dataclass(frozen=True)
class Grade:
    """One of GRADES, and the share of its tries that the simple player won."""

    name: str
    win_share: float


def blind_win_share(
    variant: str, piles: Sequence[Sequence[str]], face_down: Sequence[int], *, tries: int, seed: int
) -> float:
    """How often a simple player wins who sees only face-up cards and never undoes.

    The same seed gives the same tries.

    >>> piles = [["QS", "KS"], [], [], [], [], [], []]
    >>> blind_win_share("hard", piles, [1, 0, 0, 0, 0, 0, 0], tries=10, seed=1)
    1.0
    """
    if not 0 < tries < 2**31:
        raise ValueError(f"The number of tries must be from 1 to {2**31 - 1}, not {tries!r}.")
    return count_wins(read_board(variant, piles, face_down), tries, seed % 2**64) / tries


def grade(variant: str, piles: Sequence[Sequence[str]], face_down: Sequence[int]) -> Grade | None:
    """Grade a winnable deal, the same way every time. None if the variant has no grades.

    >>> piles = [["QS", "KS"], [], [], [], [], [], []]
    >>> grade("hard", piles, [1, 0, 0, 0, 0, 0, 0])
    Grade(name='gentle', win_share=1.0)
    >>> grade("easy", piles, [0] * 7) is None
    True
    """
    if variant not in GRADED_VARIANTS:
        read_board(variant, piles, face_down)
        return None
    share = blind_win_share(variant, piles, face_down, tries=TRIES, seed=0)
    bands = zip(GRADES, RULES[variant].least_shares, strict=True)
    return Grade(next(name for name, least in bands if share >= least), share)
