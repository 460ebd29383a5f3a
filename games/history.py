"""Walks through any number of games in flat memory."""

from collections.abc import Iterator

from django.db.models import QuerySet

from games.models import Game

GAMES_AT_ONCE = 100
ACTIONS_AT_ONCE = 10_000


def in_batches(games: QuerySet[Game]) -> Iterator[list[Game]]:
    """Oldest first, in batches whose logs are small enough to handle together."""
    rest = games = games.order_by("started_at", "pk")
    while page := list(rest[:GAMES_AT_ONCE]):
        last = page[-1]
        rest = games.filter(started_at__gte=last.started_at)
        rest = rest.exclude(started_at=last.started_at, pk__lte=last.pk)
        batch: list[Game] = []
        for game in page:
            batch.append(game)
            if game is last or sum(each.version for each in batch) >= ACTIONS_AT_ONCE:
                yield batch
                batch = []
