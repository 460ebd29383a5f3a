"""What a game allows, as whoever starts it decides."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True, kw_only=True)
class Terms:
    """Each is a field of the game. The defaults make an ordinary game."""

    may_pause: bool = True
    may_resign: bool = True
    may_get_help: bool = True
    limited_until: datetime | None = None
    max_breaks: int = 0
    watched: bool = False


ORDINARY = Terms()
