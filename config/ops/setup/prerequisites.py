"""Each check names what is missing in one line."""

import importlib.util
import os
import shutil
import subprocess
import sysconfig
from pathlib import Path

from config.ops.setup.steps import SetupError

MIN_NODE = 20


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
