"""The size of each band of each public ranking, kept in the transaction that changes its rows."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain

from django.db import connection
from django.db.models import Sum

from daily.models import Tally

Band = tuple[str, int]
"""A ranking's name, and the lowest score of one of its bands."""

ROWS_PER_STATEMENT = 300


def shift(leaving: Iterable[Band], arriving: Iterable[Band]) -> None:
    """Call once in a transaction: rows are locked in one order, so that none can deadlock."""
    changes = Counter(arriving)
    changes.subtract(leaving)
    rows = [(*band, change) for band, change in sorted(changes.items()) if change]
    for first in range(0, len(rows), ROWS_PER_STATEMENT):
        batch = rows[first : first + ROWS_PER_STATEMENT]
        # The ORM's upsert can replace a value but not add to it.
        sql = f"""
            INSERT INTO daily_tally (ladder, band, size)
            VALUES {", ".join(["(%s, %s, %s)"] * len(batch))}
            ON CONFLICT (ladder, band) DO UPDATE SET size = daily_tally.size + excluded.size
        """
        with connection.cursor() as cursor:
            cursor.execute(sql, list(chain.from_iterable(batch)))


def replace(ranking: str, sizes: dict[int, int]) -> None:
    Tally.objects.filter(ladder=ranking).delete()
    Tally.objects.bulk_create(
        Tally(ladder=ranking, band=band, size=size) for band, size in sizes.items()
    )


def band_sizes(ranking: str) -> dict[int, int]:
    # A leaderboard asks three times, and the ORM takes longer to build this than to run it.
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT band, size FROM daily_tally WHERE ladder = %s AND size > 0", [ranking]
        )
        return dict(cursor.fetchall())


def totals(rankings: Iterable[str]) -> Counter[str]:
    rows = Tally.objects.filter(ladder__in=rankings).values_list("ladder").annotate(Sum("size"))
    return Counter(dict(rows))
