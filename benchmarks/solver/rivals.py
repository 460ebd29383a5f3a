"""Our solver beside a plain depth-first search and KPatience, on KPatience's Yukon deals."""

import os
import re
import resource
import shutil
import subprocess
from collections.abc import Sequence
from tempfile import TemporaryDirectory

from benchmarks.solver.runs import (
    Run,
    count_wrong,
    describe,
    print_heading,
    print_row,
    run_plain_search,
    run_solver,
)
from benchmarks.solver.samples import labelled

KPATIENCE_YUKON = "10"
KPATIENCE_VERDICTS = {"won": "winnable", "lost": "lost", "unknown": "unknown"}


def compare(deals: int) -> None:
    positions, labels = zip(*labelled("hard-kpatience")[:deals], strict=True)
    print_heading("Solver", "Settled", "Median", "Mean", "Wrong", "Total", "Times ours")
    ours = [run_solver(position) for position in positions]

    def report(name: str, runs: Sequence[Run]) -> None:
        total = sum(run.ms for run in runs)
        ratio = total / sum(run.ms for run in ours)
        wrong = count_wrong(runs, labels)
        print_row(name, *describe(runs), wrong, f"{total / 1000:,.2f} s", f"{ratio:,.0f}")

    report("Ours", ours)
    report("Plain search", [run_plain_search(position) for position in positions])
    search_path = os.pathsep.join([os.environ.get("PATH", os.defpath), "/usr/games"])
    if program := shutil.which("kpat", path=search_path):
        report("KPatience", _run_kpatience(program, len(positions)))
    else:
        print("\nKPatience was left out: kpat is not installed.")


def _run_kpatience(program: str, deals: int) -> list[Run]:
    """It prints wall times. Those are scaled down to the CPU time it got, as ours are CPU times."""
    before = _children_cpu_ms()
    with TemporaryDirectory() as home:
        output = subprocess.run(
            [program, "--solve", KPATIENCE_YUKON, "--start", "1", "--end", str(deals)],
            env={"QT_QPA_PLATFORM": "offscreen", "HOME": home, "XDG_RUNTIME_DIR": home},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=True,
        ).stdout
    answers = re.findall(r"^\d+ (won|lost|unknown) \((\d+) ms\)", output, re.MULTILINE)
    if len(answers) != deals:
        raise SystemExit(f"kpat answered {len(answers)} of {deals} deals:\n{output}")
    wall_ms = max(1, sum(int(ms) for _, ms in answers))
    scale = min(1, (_children_cpu_ms() - before) / wall_ms)
    return [Run(KPATIENCE_VERDICTS[word], int(ms) * scale) for word, ms in answers]


def _children_cpu_ms() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (usage.ru_utime + usage.ru_stime) * 1000
