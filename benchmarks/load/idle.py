"""The memory and CPU of an embedded site that nobody is using, after a game and its review."""

import argparse
import time
from pathlib import Path

import psutil

from benchmarks.load.stack import cpu_seconds, running_site
from tests.support.crowd import Crowd
from tests.support.servers import wait_until
from tests.support.site import processes

PLAYERS = 4
IDLE_SECONDS = 10


def measure(checkout: Path | None) -> None:
    with running_site(embedded=True, checkout=checkout, YUKON_MIN_MS_PER_MOVE="0") as site:
        with Crowd(site, PLAYERS, pace=0.05):
            time.sleep(IDLE_SECONDS)
        wait_until(site.workers_are_idle, "the reviews", 600)
        family = [psutil.Process(site.process.pid), *processes(site)]
        before = cpu_seconds(family)
        time.sleep(IDLE_SECONDS)
        share = (cpu_seconds(family) - before) / IDLE_SECONDS
        sizes = [(each.name(), each.memory_full_info().pss / 1e6) for each in family]
    print(f"{checkout or 'This checkout'}: {len(sizes)} processes, {share:.1%} of a core")
    for name, size in [*sizes, ("All", sum(size for _, size in sizes))]:
        print(f"  {name:<15} {size:4.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", type=Path, help="another checkout to measure")
    options = parser.parse_args()
    measure(None)
    if options.beside:
        measure(options.beside)
