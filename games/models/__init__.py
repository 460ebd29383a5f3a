from games.models.deals import (
    STOCKED,
    UNTESTED,
    VARIANT_CHOICES,
    Batch,
    Deal,
    Grade,
    Sighting,
    Verdict,
    new_deal_code,
)
from games.models.findings import SKILL_FROM_MOVES, Hint, Review
from games.models.games import Game, LoggedAction

__all__ = [
    "SKILL_FROM_MOVES",
    "STOCKED",
    "UNTESTED",
    "VARIANT_CHOICES",
    "Batch",
    "Deal",
    "Game",
    "Grade",
    "Hint",
    "LoggedAction",
    "Review",
    "Sighting",
    "Verdict",
    "new_deal_code",
]
