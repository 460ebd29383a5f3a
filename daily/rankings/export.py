"""Results as CSV downloads."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import chain, islice

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header

from daily.models import Board, Entry
from daily.rankings.leaderboard import BY_TIME

COLUMNS = {
    "date": "board__date",
    "variant": "board__variant",
    "title": "board__title",
    "username": "player__user__username",
    "state": "state",
    "elapsed_ms": "elapsed_ms",
    "moves": "moves",
    "undos": "undos",
    "points": "points",
    "finished_at": "finished_at",
    "disqualified_for": "disqualified_for",
}
ROWS_PER_CHUNK = 2000
# A spreadsheet that expects another separator starts a new cell after ; or a tab.
FORMULA_START = re.compile(r"(^|[,;\t\r\n])(?=[\s\"]*[-=+@\uff0b\uff0d\uff1d\uff20])")


def boards_csv(boards: Iterable[Board], name: str) -> StreamingHttpResponse:
    """Each board's public leaderboard in order, and then its other games."""
    return csv_download(chain([["rank", *COLUMNS]], *map(_board_rows, boards)), name)


def entries_csv(entries: QuerySet[Entry]) -> StreamingHttpResponse:
    return csv_download(chain([list(COLUMNS)], _rows(entries)), "results.csv")


def _board_rows(board: Board) -> Iterator[list[object]]:
    entries = board.entries.order_by("elapsed_ms", *BY_TIME.tie_breaks)
    public = {"state": Entry.State.RANKED, "listed": True}
    for rank, row in enumerate(_rows(entries.filter(**public)), 1):
        yield [rank, *row]
    for row in _rows(entries.exclude(**public)):
        yield ["", *row]


def _rows(entries: QuerySet[Entry]) -> Iterator[list[object]]:
    for row in entries.values_list(*COLUMNS.values()).iterator(ROWS_PER_CHUNK):
        yield list(row)


def _cell(value: object) -> object:
    if isinstance(value, datetime):
        return timezone.localtime(value).isoformat(timespec="seconds")
    return FORMULA_START.sub(r"\1'", value) if isinstance(value, str) else value


def csv_download(rows: Iterator[Iterable[object]], name: str) -> StreamingHttpResponse:
    """A spreadsheet reads its text as text, never as a formula."""
    response = StreamingHttpResponse(_chunks(rows), content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = str(content_disposition_header(True, name))
    return response


def _chunks(rows: Iterator[Iterable[object]]) -> Iterator[str]:
    # Without this mark Excel garbles every name that is not ASCII.
    yield "\ufeff"
    while chunk := list(islice(rows, ROWS_PER_CHUNK)):
        text = io.StringIO()
        csv.writer(text).writerows(map(_cell, row) for row in chunk)
        yield text.getvalue()
