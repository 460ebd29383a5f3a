"""A set-up step that is redone only when its inputs have changed."""

import hashlib
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

STAMPS = Path("build/stamps")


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
