"""What an operator's tools call: liveness, readiness and metrics."""

import shutil
from collections.abc import Iterator, Mapping
from typing import Any

from django.conf import settings
from django.db import DatabaseError, connection
from django.db.models import Count
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from config.base import heartbeat, metrics
from config.base.errors import ApiError, database_unavailable, disk_full
from daily.models import Board
from games.deals import pool
from games.models import Game

MIN_FREE_BYTES = 256 * 1024


def alive(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"status": "ok"})


@never_cache
def ready(request: HttpRequest) -> JsonResponse:
    """Games need the database and nothing else, so Redis and the workers are not asked."""
    try:
        Game.objects.exists()
    except DatabaseError:
        return database_unavailable().reply()
    embedded = connection.vendor == "sqlite"
    if embedded and shutil.disk_usage(settings.YUKON_DATA_DIR).free < MIN_FREE_BYTES:
        return disk_full().reply()
    return JsonResponse({"status": "ok"})


@never_cache
def prometheus(request: HttpRequest) -> HttpResponse:
    token = settings.YUKON_METRICS_TOKEN
    offered = request.headers.get("Authorization", "")
    if not (token and constant_time_compare(offered, f"Bearer {token}")):
        detail = "Send YUKON_METRICS_TOKEN as a bearer token."
        return ApiError("not_authenticated", detail, 401).reply()
    registry = CollectorRegistry()
    registry.register(_SiteCollector())
    return HttpResponse(generate_latest(registry), content_type=CONTENT_TYPE_LATEST)


class _SiteCollector(Collector):
    def collect(self) -> Iterator[Metric]:
        yield from metrics.site_histograms()
        coming = Board.objects.filter(ends_at__gt=timezone.now())
        boards = dict(coming.order_by().values_list("variant").annotate(Count("pk")))
        yield _gauge(
            "yukon_board_days_ready",
            "Boards that exist for today and later.",
            ["variant"],
            {(variant,): boards.get(variant, 0) for variant in settings.YUKON_DAILY_VARIANTS},
        )
        labels = ["variant", "grade"]
        yield _gauge("yukon_pool_deals", "Winnable deals waiting.", labels, pool.levels())
        yield _gauge("yukon_fair_pool_deals", "Fair deals waiting.", labels, pool.fair_levels())
        yield _gauge(
            "yukon_heartbeat_timestamp_seconds",
            "When last heard from; 0 if never.",
            ["process"],
            {(name,): at.timestamp() if at else 0 for name, at in heartbeat.last_seen().items()},
        )


def _gauge(name: str, meaning: str, labels: list[str], values: Mapping[Any, float]) -> Metric:
    gauge = GaugeMetricFamily(name, meaning, labels=labels)
    for label_values, value in values.items():
        gauge.add_metric(label_values, value)
    return gauge
