"""How closely a search keeps to its time, and how much memory it takes and leaves behind."""

import resource
import statistics
import sys

import psutil

from benchmarks.solver.runs import print_heading, print_row
from games.rules import VARIANTS, parse_position
from solver import solve

# A rare deal whose loss takes more than a second to prove.
SLOW_DEAL = (
    "3D / 2S | 4H 7H 7S 3C KC / 9H 4S | QD 8D 6C JD 6D / 9C AH KH | AS 6S TH 5C 6H / "
    "AC 8C KS 3S | 2C 5H 4D QH TC / 8S KD JS TD QC | QS AD 5S 7C 5D / "
    "TS JH 9D JC 9S 3H | 4C 2D 2H 8H 7D"
)
REPEATS = 9


def check_limits() -> None:
    deal = parse_position(VARIANTS["hard"], SLOW_DEAL)
    before = psutil.Process().memory_info().rss
    print_heading("Budget", "Median", f"Longest of {REPEATS}", "Peak memory", "Still held")
    for ms in (5, 20, 100, 1000):
        times = [
            solve("hard", deal.piles, deal.face_down, seconds=ms / 1000).ms for _ in range(REPEATS)
        ]
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        peak *= 1 if sys.platform == "darwin" else 1024
        held = psutil.Process().memory_info().rss
        sizes = (f"{max(0, size - before) / 2**20:.1f} MB" for size in (peak, held))
        print_row(f"{ms} ms", f"{statistics.median(times):.2f} ms", f"{max(times):.2f} ms", *sizes)
