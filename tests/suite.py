"""`./run test`: every check and test, or the named parts, or pytest with other arguments."""

import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from tests.support.servers import Postgresql

PYTEST = (sys.executable, "-m", "pytest")


class SkippedError(Exception):
    pass


def passes(*command, **options):
    return subprocess.run(command, **options).returncode == 0


def lint():
    return all(
        [
            passes(".venv/bin/python", "-m", "ruff", "check", "--quiet"),
            passes(".venv/bin/python", "-m", "ruff", "format", "--check", "--quiet"),
            passes("npm", "run", "--silent", "lint", cwd="frontend"),
            passes(".venv/bin/lint-imports", "--no-cache", "--no-logo"),
        ]
    )


def types():
    return all(
        [
            passes(".venv/bin/python", "-m", "mypy"),
            passes("npm", "run", "--silent", "types", cwd="frontend"),
        ]
    )


def frontend():
    return passes("npm", "run", "--silent", "test", cwd="frontend")


def sqlite():
    environment = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
    # Whole files in their order, so that each worker starts a test site only once.
    by_file = ("--dist", "loadfile", "--no-loadscope-reorder")
    return passes(*PYTEST, "-q", "--durations=15", "-n", "2", *by_file, env=environment)


def postgresql():
    if not Postgresql.is_installed():
        raise SkippedError(Postgresql.MISSING)
    with Postgresql("-c fsync=off") as server:
        environment = os.environ | {"DATABASE_URL": server.url}
        return passes(*PYTEST, "-q", "-n", "2", "-m", "database", env=environment)


PARTS = {part.__name__: part for part in (lint, types, frontend, sqlite, postgresql)}
ON_ONE_CORE = ("lint", "types", "frontend")


def run_part(name):
    print(f"\n== {name}", flush=True)
    started = time.monotonic()
    try:
        passed = PARTS[name]()
    except SkippedError as reason:
        return os.environ.get("TESTS_MAY_SKIP") != "no", f"skipped: {reason}"
    return passed, f"{'ok' if passed else 'FAILED'} in {time.monotonic() - started:.0f} s"


def main(arguments):
    if not set(arguments) <= set(PARTS):
        return passes(*PYTEST, *arguments)
    names = arguments or list(PARTS)
    together = [name for name in names if name in ON_ONE_CORE]
    with ThreadPoolExecutor(2) as threads:
        outcomes = dict(zip(together, threads.map(run_part, together), strict=True))
    outcomes |= {name: run_part(name) for name in names if name not in outcomes}
    print("", *(f"{name:<11}{summary}" for name, (_, summary) in outcomes.items()), sep="\n")
    return all(passed for passed, _ in outcomes.values())


if __name__ == "__main__":
    sys.exit(0 if main(sys.argv[1:]) else 1)
