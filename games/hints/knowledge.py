"""The stored verdicts and next moves of a deal's positions.

Following hints always ends in a win, because each stored move leads to a stored position that
is nearer to it. So a line is stored whole, a move is replaced only by one from a shorter line,
and a deal's hints are pruned together or not at all.
"""

import hashlib
from collections.abc import Sequence

from django.db import connection, transaction
from django.db.models import QuerySet

from config.base.prepared import Prepared
from games.models import Deal, Hint, Verdict
from games.rules import Move, Position, play

# The ORM's upsert cannot be conditional. This form runs on SQLite and PostgreSQL alike.
UPSERT = """
    INSERT INTO games_hint (deal_id, key, verdict, move, distance) VALUES (%s, %s, %s, %s, %s)
    ON CONFLICT (deal_id, key) DO UPDATE
    SET verdict = excluded.verdict, move = excluded.move, distance = excluded.distance
    WHERE games_hint.verdict = 'unknown' OR excluded.distance < games_hint.distance
"""


def key_of(position: Position) -> int:
    digest = hashlib.blake2b(str(position).encode(), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


def recall(deal: Deal, position: Position) -> Hint | None:
    return _hints.first(deal.pk, key_of(position))


@Prepared
def _hints(deal_id: int, key: int) -> QuerySet[Hint]:
    return Hint.objects.filter(deal_id=deal_id, key=key)


def remember(deal: Deal, position: Position, verdict: Verdict, line: Sequence[Move]) -> None:
    rows: list[tuple[int, int, str, str, int | None]] = []
    for played, move in enumerate(line):
        rows.append((deal.pk, key_of(position), verdict.value, str(move), len(line) - played))
        position = play(position, move)
    rows = rows or [(deal.pk, key_of(position), verdict.value, "", None)]
    with transaction.atomic(), connection.cursor() as cursor:
        # In key order, so that two lines stored at once cannot deadlock.
        cursor.executemany(UPSERT, sorted(rows))


def remember_winning_line(deal: Deal) -> None:
    if deal.verdict == Verdict.WINNABLE:
        remember(deal, deal.start, Verdict.WINNABLE, deal.moves)
    Deal.objects.filter(pk=deal.pk).update(hints_pending=False)
