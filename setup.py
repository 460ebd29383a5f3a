"""Compiles the solver and the translations, and builds the front end, for every install."""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_py import build_py

DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "initializedcheck": False,
    "cdivision": True,
}


def solver_extensions() -> list[Extension]:
    flags = ["-O3", "-g0"]
    if platform.machine() == "x86_64" and platform.system() == "Linux":
        flags.append("-mpopcnt")
    return [
        Extension(f"solver.{source.stem}", [source.as_posix()], extra_compile_args=flags)
        for source in sorted(Path("solver").glob("*.py"))
        if source.with_suffix(".pxd").exists()
    ]


class BuildWithFrontEnd(build_py):
    def run(self) -> None:
        super().run()
        locale = Path("." if self.editable_mode else self.build_lib, "config", "locale")
        babel = [sys.executable, "-m", "babel.messages.frontend"]
        subprocess.run([*babel, "compile", "--domain=django", f"--directory={locale}"], check=True)
        if self.editable_mode:
            return
        npm = shutil.which("npm")
        if npm is None:
            raise SystemExit("Building Yukon needs Node.js 20 or newer, and npm was not found.")
        if not Path("frontend/node_modules").exists():
            subprocess.run([npm, "ci", "--ignore-scripts"], cwd="frontend", check=True)
        target = Path(self.build_lib, "config", "assets", "app").resolve()
        environment = os.environ | {"YUKON_APP_DIR": str(target)}
        subprocess.run([npm, "run", "build"], cwd="frontend", env=environment, check=True)


setup(
    ext_modules=cythonize(  # type: ignore[no-untyped-call]
        solver_extensions(), compiler_directives=DIRECTIVES, build_dir="build/cython"
    ),
    cmdclass={"build_py": BuildWithFrontEnd},
    options={"build_ext": {"parallel": str(os.cpu_count() or 1)}},
)
