"""Brings the clone up to date for the command named in the first argument."""

import fcntl
import os
import subprocess
import sys
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from config.ops.setup import prerequisites
from config.ops.setup.steps import STAMPS, SetupError, Step, call

PYTHON = ".venv/bin/python"
PIP_INSTALL = (PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "--no-deps", "-r")
LAUNCHER = '#!/bin/sh\nexec "${0%/*}/python" "${0%/*}/../../manage.py" "$@"\n'


def make_environment() -> None:
    venv.create(".venv", clear=not _python_works(), with_pip=True, symlinks=True)
    call(*PIP_INSTALL, "requirements/run.txt")
    # A relative path, so that the clone can be moved.
    for packages in Path(".venv/lib").glob("python*/site-packages"):
        (packages / "yukon.pth").write_text("../../../..\n")
    launcher = Path(".venv/bin/yukon")
    launcher.write_text(LAUNCHER)
    launcher.chmod(0o755)


def install_test_tools() -> None:
    call(*PIP_INSTALL, "requirements/test.txt")


def compile_solver() -> None:
    # A compiled module left behind would shadow a source file that is no longer compiled.
    for module in Path("solver").glob("*.so"):
        module.unlink()
    call(PYTHON, "setup.py", "build_ext", "--inplace")


def install_node_packages() -> None:
    call("npm", "ci", "--ignore-scripts", "--include=dev", "--no-audit", folder="frontend")


def build_front_end() -> None:
    call("npm", "run", "build", folder="frontend")


def _python_works() -> bool:
    return Path(PYTHON).exists() and subprocess.run([PYTHON, "-c", ""]).returncode == 0


ENVIRONMENT = Step(
    "Installing Python packages", make_environment, ("requirements/run.txt",), ".venv/bin/yukon"
)
TEST_TOOLS = Step(
    "Installing test tools", install_test_tools, ("requirements/*.txt",), ".venv/bin/pytest"
)
SOLVER = Step(
    "Compiling the solver",
    compile_solver,
    ("solver/*.py", "solver/*.pxd", "setup.py", ".venv/pyvenv.cfg"),
    "solver/*.so",
)
NODE_PACKAGES = Step(
    "Installing Node packages",
    install_node_packages,
    ("frontend/package-lock.json",),
    "frontend/node_modules/vite",
)
FRONT_END = Step(
    "Building the front end",
    build_front_end,
    ("frontend/*", "frontend/src/**/*", "frontend/public/**/*", "frontend/worker/*"),
    "config/assets/app/index.html",
)


def set_up(command: str) -> None:
    if not Path(PYTHON).exists():
        Path(".venv/bin/yukon").unlink(missing_ok=True)
    python_steps = [ENVIRONMENT, SOLVER, *([TEST_TOOLS] if command == "test" else [])]
    node_steps = [NODE_PACKAGES, FRONT_END] if command in ("serve", "test") else []
    if not ENVIRONMENT.is_current:
        prerequisites.require_venv()
    if not SOLVER.is_current:
        prerequisites.require_compiler()
    if not all(step.is_current for step in node_steps):
        prerequisites.require_node()
    with ThreadPoolExecutor() as threads:
        list(threads.map(_run_in_order, [python_steps, node_steps]))


def _run_in_order(steps: list[Step]) -> None:
    for step in steps:
        step.run_if_needed()


def main() -> None:
    # This builds the clone's own front end, wherever the site is told to look for one.
    os.environ.pop("YUKON_APP_DIR", None)
    STAMPS.mkdir(parents=True, exist_ok=True)
    with (STAMPS / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        try:
            set_up(sys.argv[1])
        except SetupError as error:
            sys.exit(str(error))
        except KeyboardInterrupt:
            sys.exit(130)


if __name__ == "__main__":
    main()
