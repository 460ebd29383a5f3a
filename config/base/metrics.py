"""Counts events in each process, and adds them up for the whole site.

So one scrape of any web process covers every replica and every worker.
"""

import json
import threading
import time
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from prometheus_client.core import HistogramMetricFamily

from config.base.store import store

FLUSH_SECONDS = 2
BOUNDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0, 60.0)
SUM = "sum"

_unflushed: defaultdict[tuple[str, tuple[str, ...], int | str], float] = defaultdict(float)
_lock = threading.Lock()


@dataclass(frozen=True)
class Timing:
    """A Prometheus histogram of seconds."""

    name: str
    help: str
    labels: tuple[str, ...]

    def observe(self, seconds: float, *labels: str) -> None:
        with _lock:
            _unflushed[self.name, labels, bisect_left(BOUNDS, seconds)] += 1
            _unflushed[self.name, labels, SUM] += seconds


REQUESTS = Timing("yukon_request_seconds", "Time to answer.", ("route", "method", "status"))
QUEUE_DELAY = Timing("yukon_queue_delay_seconds", "Time a task waited for a worker.", ("queue",))
SOLVES = Timing("yukon_solve_seconds", "Time the solver took.", ("variant", "verdict"))


def flush() -> None:
    with _lock:
        amounts = {json.dumps(key): amount for key, amount in _unflushed.items()}
        _unflushed.clear()
    if amounts:
        store().use(lambda backend: backend.add_totals(amounts), None)


def keep_flushing() -> None:
    """Call once in each process that serves the site."""

    def loop() -> None:
        while True:
            time.sleep(FLUSH_SECONDS)
            flush()

    threading.Thread(target=loop, name="metrics", daemon=True).start()


def site_histograms() -> Iterator[HistogramMetricFamily]:
    flush()
    series: defaultdict[tuple[str, ...], dict[int | str, float]] = defaultdict(dict)
    totals = store().use(lambda backend: backend.totals(), dict[str, float]())
    for key, amount in totals.items():
        name, labels, part = json.loads(key)
        series[name, *labels][part] = amount
    for timing in (REQUESTS, QUEUE_DELAY, SOLVES):
        family = HistogramMetricFamily(timing.name, timing.help, labels=timing.labels)
        for (name, *labels), parts in sorted(series.items()):
            if name == timing.name:
                counts = accumulate(parts.get(index, 0) for index in range(len(BOUNDS) + 1))
                buckets = list(zip([*map(str, BOUNDS), "+Inf"], counts, strict=True))
                family.add_metric(labels, buckets, parts.get(SUM, 0))
        yield family
