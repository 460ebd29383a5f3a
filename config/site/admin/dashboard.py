"""The first page: is all well, and what needs a person?"""

from typing import Any

from django.conf import settings
from django.db.models import Count, Q
from django.http import HttpRequest

from config.base import heartbeat
from config.site.reports.admin import readable
from config.site.reports.models import open_reports
from daily import days
from daily.boards.calendar import days_with_boards
from daily.boards.store import DAYS_AHEAD, daily_variants
from daily.models import Board
from daily.rankings.admin import review_queue
from games.deals import batches, pool
from games.engine import GRADED_VARIANTS
from games.models import Game, Grade, Mode
from games.rules import VARIANTS

PROCESSES = {
    "bulk": "Worker for deals and boards",
    "hints": "Worker for hints",
    "scheduler": "Scheduler",
}
HELD_SHOWN = 5


def dashboard_context(request: HttpRequest) -> dict[str, Any]:
    return _coming_week() | _processes() | _pools() | _played_today() | _review(request)


def _coming_week() -> dict[str, Any]:
    dates = [days.today() + ahead * days.ONE_DAY for ahead in range(DAYS_AHEAD + 1)]
    week = [(VARIANTS[name], days_with_boards(name, dates)) for name in daily_variants()]
    missing = sum(day.board is None for _, row in week for day in row)
    return {"week": week, "missing": missing}


def _processes() -> dict[str, Any]:
    seen = heartbeat.last_seen()
    rows = [(name, seen[key], heartbeat.is_recent(seen[key])) for key, name in PROCESSES.items()]
    return {
        "processes": rows,
        "all_alive": all(alive for _, _, alive in rows),
        "work_left": batches.work_left(),
    }


def _pools() -> dict[str, Any]:
    levels, fair = pool.levels(), pool.fair_levels()
    size = settings.YUKON_POOL_SIZE
    labels = dict(Grade.choices)
    return {
        "pools": [
            (
                variant.title,
                [(labels.get(grade), levels[name, grade]) for grade in pool.grades_of(name)],
            )
            for name, variant in VARIANTS.items()
        ],
        "fair_pools": [
            (variant.title, [(labels[grade], fair[name, grade]) for grade in pool.grades_of(name)])
            for name, variant in VARIANTS.items()
            if name in GRADED_VARIANTS
        ],
        "fair_size": pool.fair_size(),
        "fair_share": settings.YUKON_FAIR_SHARE,
        "pool_size": size,
        "pooled": sum(levels.values()),
        "pool_room": size * len(levels),
        "empty_pools": sum(count == 0 < size for count in levels.values()),
    }


def _played_today() -> dict[str, Any]:
    today = days.today()
    boards = Board.objects.filter(date=today).order_by("-variant")
    begun = Game.objects.filter(started_at__gte=days.span(today)[0])
    begun = begun.exclude(mode=Mode.CUSTOM)
    counts = {"played": Count("*"), "won": Count("status", filter=Q(status=Game.Status.WON))}
    groups = list(begun.values("variant", "board_date").annotate(**counts))

    def total(rows: list[Any]) -> dict[str, int]:
        return {name: sum(row[name] for row in rows) for name in counts}

    daily = [row for row in groups if row["board_date"] == today]
    return {
        "boards_today": [
            (board, total([row for row in daily if row["variant"] == board.variant]))
            for board in boards
        ],
        "other_games": total([row for row in groups if row not in daily]),
        "all_games": total(groups),
    }


def _review(request: HttpRequest) -> dict[str, Any]:
    held = review_queue().prefetch_related("board", "player__user")
    reports = readable(request, open_reports())
    return {
        "held": held[:HELD_SHOWN],
        "held_count": held.count(),
        "reports": reports[:HELD_SHOWN],
        "report_count": reports.count(),
    }
