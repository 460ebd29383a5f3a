"""`./run test`: every check and test, or the named parts, or pytest with other arguments."""

import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, as_completed

from tests.support.servers import Postgresql

PYTEST = (sys.executable, "-m", "pytest")
IN_PROCESS = (*PYTEST, "-q", "--ignore=tests/browser", "--ignore=tests/production")
NPM = ("npm", "--prefix", "frontend", "run", "--silent")
CORES = os.cpu_count() or 1

# Each part's commands. Parts start in this order: the quickest answer, then the longest, and
# last the one that can spread over the cores that the others leave.
PARTS = {
    "lint": [
        (".venv/bin/ruff", "check", "--quiet"),
        (".venv/bin/ruff", "format", "--check", "--quiet"),
        (*NPM, "lint"),
        (".venv/bin/lint-imports", "--no-cache", "--no-logo"),
    ],
    "browser": [(*PYTEST, "-q", "--durations=5", "tests/browser")],
    "production": [(*PYTEST, "-q", "--durations=5", "tests/production")],
    "slow": [(*IN_PROCESS, "--durations=5", "-m", "slow")],
    "postgresql": [(*IN_PROCESS, "-m", "postgresql")],
    "types": [(sys.executable, "-m", "mypy"), (*NPM, "types")],
    "frontend": [(*NPM, "test")],
    "backend": [(*IN_PROCESS, "--durations=5", "-m", "not slow", f"-n{CORES}", "--dist=worksteal")],
}
QUICK = {"lint", "types", "frontend", "backend"}


def run_commands(commands, **variables):
    """Whether all of them passed, and what they printed."""
    environment = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "errors": "replace"}
    runs = [subprocess.run(command, env=environment | variables, **options) for command in commands]
    return not any(run.returncode for run in runs), "".join(run.stdout for run in runs)


def run_part(name):
    """Whether it passed, its output and a summary."""
    started = time.monotonic()
    if name != "postgresql":
        passed, output = run_commands(PARTS[name])
    elif Postgresql.is_installed():
        with Postgresql("-c fsync=off") as server:
            passed, output = run_commands(PARTS[name], DATABASE_URL=server.url)
    else:
        return os.environ.get("TESTS_MAY_SKIP") != "no", "", f"skipped: {Postgresql.MISSING}"
    return passed, output, f"{'ok' if passed else 'FAILED'} in {time.monotonic() - started:.0f} s"


def run_parts(names):
    print(f"Running {', '.join(names)}. Each prints its output when it ends.", flush=True)
    started = time.monotonic()
    # One more than the cores, since the tests of a whole site often wait.
    threads = ThreadPoolExecutor(CORES + 1)
    parts = {threads.submit(run_part, name): name for name in names}
    try:
        for part in as_completed(parts):
            _, output, summary = part.result()
            print(f"\n== {parts[part]}: {summary}\n{output}", end="", flush=True)
    finally:
        # After Ctrl-C, no further part may start.
        threads.shutdown(cancel_futures=True)
    print("", *(f"{name:<12}{part.result()[2]}" for part, name in parts.items()), sep="\n")
    print(f"{'together':<12}{time.monotonic() - started:.0f} s")
    return all(part.result()[0] for part in parts)


def main(arguments):
    # The tests start many Python processes, which would each compile what they import.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if not set(arguments) <= {"quick", *PARTS}:
        return subprocess.run([*PYTEST, *arguments]).returncode == 0
    chosen = set(arguments or PARTS) | (QUICK if "quick" in arguments else set())
    return run_parts([name for name in PARTS if name in chosen])


if __name__ == "__main__":
    sys.exit(0 if main(sys.argv[1:]) else 1)
