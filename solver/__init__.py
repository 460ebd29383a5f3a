"""The engine: piles in; a verdict, a winning line or a grade out. docs/solver.md explains it."""

from solver.grades import GRADED_VARIANTS, GRADES, Grade, blind_win_share, grade
from solver.solution import Solution, Verdict, solve

__all__ = [
    "GRADED_VARIANTS",
    "GRADES",
    "Grade",
    "Solution",
    "Verdict",
    "blind_win_share",
    "grade",
    "solve",
]
