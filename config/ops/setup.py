"""Sets up a clone for ./run. It runs before anything is installed: standard library only."""

import fcntl
import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
import sysconfig
import time
import venv
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

STAMPS = Path("build/stamps")

MIN_NODE = 20

PYTHON = ".venv/bin/python"
PIP_INSTALL = (PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "--no-deps", "-r")
LAUNCHER = '#!/bin/sh\nexec "${0%/*}/python" "${0%/*}/../../manage.py" "$@"\n'


class SetupError(Exception):
    pass


@dataclass(frozen=True)
class Step:
    title: str
    action: Callable[[], None]
    inputs: tuple[str, ...]
    """Patterns of the files that the step reads."""
    product: str
    """The pattern of a file that the step leaves behind."""

    @property
    def is_current(self) -> bool:
        made = any(Path().glob(self.product))
        return made and self._stamp.exists() and self._stamp.read_text() == self._fingerprint()

    def run_if_needed(self) -> None:
        if self.is_current:
            return
        _say(f"{self.title} ...")
        started, fingerprint = time.monotonic(), self._fingerprint()
        self._stamp.unlink(missing_ok=True)
        self.action()
        self._stamp.write_text(fingerprint)
        _say(f"{self.title}: done in {time.monotonic() - started:.0f} s")

    @property
    def _stamp(self) -> Path:
        return STAMPS / self.action.__name__

    def _fingerprint(self) -> str:
        digest = hashlib.sha256()
        for pattern in self.inputs:
            for path in sorted(filter(Path.is_file, Path().glob(pattern))):
                digest.update(f"{path}\0".encode() + path.read_bytes())
        return digest.hexdigest()


def call(*command: str, folder: str = ".") -> None:
    """Run a command quietly, and show its output only if it fails."""
    result = subprocess.run(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    if result.returncode:
        raise SetupError(f"{result.stdout}\nSet-up failed at: {' '.join(command)}")


def _say(message: str) -> None:
    sys.stderr.write(f"{message}\n")


def require_venv() -> None:
    if importlib.util.find_spec("ensurepip") is None:
        raise SetupError("Yukon needs Python's venv module (on Debian: apt install python3-venv).")


def require_compiler() -> None:
    compiler = (os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc").split()[0]
    if shutil.which(compiler) is None:
        if "CC" in os.environ or shutil.which("cc") is None:
            raise SetupError(f"Yukon needs a C compiler, and {compiler} was not found.")
        os.environ["CC"] = "cc"
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        raise SetupError("Yukon needs Python's C headers (on Debian: apt install python3-dev).")


def require_node() -> None:
    for program in ("node", "npm"):
        if shutil.which(program) is None:
            raise SetupError(
                f"Yukon needs Node.js {MIN_NODE} or newer, and {program} was not found."
            )
    version = subprocess.run(["node", "--version"], capture_output=True, text=True).stdout.strip()
    major = version.lstrip("v").split(".")[0]
    if not major.isdecimal() or int(major) < MIN_NODE:
        raise SetupError(f"Yukon needs Node.js {MIN_NODE} or newer, and this is {version}.")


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


def compile_translations() -> None:
    babel = (PYTHON, "-m", "babel.messages.frontend")
    call(*babel, "compile", "--domain=django", "--directory=config/locale")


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
TRANSLATIONS = Step(
    "Compiling the translations",
    compile_translations,
    ("config/locale/*/*/*.po",),
    "config/locale/*/*/*.mo",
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
    (
        "frontend/*",
        "frontend/src/**/*",
        "frontend/public/**/*",
        "frontend/worker/*",
        "config/settings/languages.json",
    ),
    "config/assets/app/index.html",
)


def set_up(command: str) -> None:
    if not Path(PYTHON).exists():
        Path(".venv/bin/yukon").unlink(missing_ok=True)
    python_steps = [ENVIRONMENT, SOLVER, TRANSLATIONS, *([TEST_TOOLS] if command == "test" else [])]
    node_steps = [NODE_PACKAGES, FRONT_END] if command in ("serve", "test") else []
    if not ENVIRONMENT.is_current:
        require_venv()
    if not SOLVER.is_current:
        require_compiler()
    if not all(step.is_current for step in node_steps):
        require_node()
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
