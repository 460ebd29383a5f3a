"""Measures the table page in Chromium as a phone: its size, its start, and a drag's frames.

It starts a site of its own, which serves the front end as last built.
"""

import argparse
import statistics
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.table.dragging import SLOWDOWN, drag_frames_ms
from benchmarks.table.loading import NETWORKS, repeat_start_ms, script_bytes, start_ms
from benchmarks.table.phone import Phone
from tests.support.chromium import MISSING, QUIET, find_chromium
from tests.support.servers import wait_until
from tests.support.site import Site

MOST_SCRIPT_KB = 65
LATEST_START_MS = 1500
LATEST_REPEAT_START_MS = 500
LONGEST_FRAME_MS = 32
IDLE_PERCENT = 25


def report(phone: Phone, runs: int) -> bool:
    """Print each figure beside its target, and tell whether all were met."""
    kilobytes = script_bytes(phone) / 1000
    met = [kilobytes < MOST_SCRIPT_KB]
    print(f"JavaScript, gzipped: {kilobytes:.1f} kB (target: under {MOST_SCRIPT_KB})")

    for network in NETWORKS:
        starts = [start_ms(phone, network) for _ in range(runs)]
        met.append(statistics.median(starts) < LATEST_START_MS)
        print(
            f"Playable on {network}: median {statistics.median(starts):.0f} ms, "
            f"slowest {max(starts):.0f} ms (target: {LATEST_START_MS})"
        )

    repeats = [repeat_start_ms(phone, NETWORKS[-1]) for _ in range(runs)]
    met.append(statistics.median(repeats) < LATEST_REPEAT_START_MS)
    print(
        f"Playable on a repeat visit, {NETWORKS[-1]}: median {statistics.median(repeats):.0f} ms, "
        f"slowest {max(repeats):.0f} ms (target: {LATEST_REPEAT_START_MS})"
    )

    frames = [frame for _ in range(runs) for frame in drag_frames_ms(phone)]
    slow = sum(frame > LONGEST_FRAME_MS for frame in frames)
    print(
        f"Dragging 15 cards, CPU slowed {SLOWDOWN} times: {slow} of {len(frames)} frames over "
        f"{LONGEST_FRAME_MS} ms, median {statistics.median(frames):.1f} ms, "
        f"longest {max(frames):.1f} ms (target: none over)"
    )
    return all(met) and not slow


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.table", description=__doc__)
    parser.add_argument("--runs", type=int, default=5, help="of each timing (default 5)")
    runs = parser.parse_args().runs
    if runs < 1:
        parser.error("--runs must be at least 1.")
    chromium = find_chromium() or sys.exit(f"There is {MISSING}.")
    with (
        TemporaryDirectory() as folder,
        Site(Path(folder), YUKON_WEB_PROCESSES="1") as site,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        # A new site first fills its pools, on the cores that the browser needs.
        wait_until(lambda: psutil.cpu_percent(1) < IDLE_PERCENT, "the machine to be idle")
        met = report(Phone(browser, site.url), runs)
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
