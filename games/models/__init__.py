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
from games.models.findings import Hint, Review
from games.models.games import Game, LoggedAction

__all__ = [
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
