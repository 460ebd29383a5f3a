from datetime import datetime
from uuid import UUID

from games.models import Game


def end_limits_at(game_id: UUID, moment: datetime) -> None:
    """Bring forward the time from which everything is allowed in a game."""
    Game.objects.filter(pk=game_id, limited_until__gt=moment).update(limited_until=moment)
