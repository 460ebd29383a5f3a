"""The engine: piles in; a verdict, a line, a grade or odds out. See docs/developers/solver.md."""

from solver.estimates import MOST_SAMPLES, NODES_A_WORLD, Choice, Odds, odds
from solver.fairness import CarefulGame, Outcome, fair_tries, is_fair, play_carefully
from solver.grades import GRADED_VARIANTS, GRADES, Grade, blind_win_share, grade
from solver.solution import Solution, Verdict, solve

__all__ = [
    "GRADED_VARIANTS",
    "GRADES",
    "MOST_SAMPLES",
    "NODES_A_WORLD",
    "CarefulGame",
    "Choice",
    "Grade",
    "Odds",
    "Outcome",
    "Solution",
    "Verdict",
    "blind_win_share",
    "fair_tries",
    "grade",
    "is_fair",
    "odds",
    "play_carefully",
    "solve",
]
