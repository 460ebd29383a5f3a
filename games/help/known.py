"""The known verdicts and next moves of a deal's positions.

Those along the deal's own winning line are read from that line. Only positions off it have rows.

Following hints always ends in a win, because each known move leads to a known position that is
nearer to it. So a line is stored until it joins the deal's own, a move gives way only to one from
a shorter line, and a deal's rows are pruned together or not at all.
"""

import hashlib
from collections.abc import Sequence
from datetime import timedelta
from functools import lru_cache

from django.db import connection, transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from games.models import Deal, Game, Hint, Verdict
from games.rules import Move, Position, parse_move, play

# The ORM's upsert cannot be conditional. This form runs on SQLite and PostgreSQL alike.
UPSERT = """
    INSERT INTO games_hint (deal_id, key, verdict, move, distance) VALUES (%s, %s, %s, %s, %s)
    ON CONFLICT (deal_id, key) DO UPDATE
    SET verdict = excluded.verdict, move = excluded.move, distance = excluded.distance
    WHERE games_hint.verdict = 'unknown' OR excluded.distance < games_hint.distance
"""

HINT_LIFETIME = timedelta(days=2)
DEALS_AT_ONCE = 500


def key_of(position: Position) -> int:
    digest = hashlib.blake2b(str(position).encode(), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


def recall(deal: Deal, position: Position) -> Hint | None:
    key = key_of(position)
    if step := _steps_of_line(deal.start, deal.line).get(key):
        return Hint(verdict=Verdict.WINNABLE, move=step[0], distance=step[1])
    return Hint.objects.filter(deal=deal, key=key).first()


def remember(deal: Deal, position: Position, verdict: Verdict, line: Sequence[Move]) -> None:
    own_steps = _steps_of_line(deal.start, deal.line)
    rows: list[tuple[int, int, str, str, int | None]] = []
    if not line:
        rows.append((deal.pk, key_of(position), verdict.value, "", None))
    for played, move in enumerate(line):
        if (key := key_of(position)) in own_steps:
            break
        rows.append((deal.pk, key, verdict.value, str(move), len(line) - played))
        position = play(position, move)
    with transaction.atomic(), connection.cursor() as cursor:
        # In key order, so that two lines stored at once cannot deadlock.
        cursor.executemany(UPSERT, sorted(rows))


@lru_cache(maxsize=256)
def _steps_of_line(position: Position, line: str) -> dict[int, tuple[str, int]]:
    """The next move, and the moves left, by the key of each position on the way."""
    moves, steps = line.split(), {}
    for played, move in enumerate(moves):
        steps[key_of(position)] = move, len(moves) - played
        position = play(position, parse_move(move))
    return steps


def prune_hints() -> None:
    """Delete every hint of each deal that is neither waiting to be played nor in play."""
    now = timezone.now()
    recent = Game.objects.filter(deal=OuterRef("pk"), acted_at__gte=now - HINT_LIFETIME)
    idle = Deal.objects.filter(
        ~Exists(recent),
        Q(secret_until=None) | Q(secret_until__lt=now),
        pk__in=Hint.objects.values("deal_id"),
        pooled=False,
    )
    while ids := list(idle.values_list("pk", flat=True)[:DEALS_AT_ONCE]):
        Hint.objects.filter(deal_id__in=ids).delete()
