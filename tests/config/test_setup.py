import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from config.ops.setup import STAMPS, SetupError, Step, call
from tests.support.site import ROOT


def test_a_step_is_redone_only_when_its_input_changes_or_its_product_is_gone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    STAMPS.mkdir(parents=True)
    source, product, runs = Path("source"), Path("product"), []

    def build():
        runs.append(source.read_text())
        product.touch()

    step = Step("Building", build, ("source",), "product")
    for change in (lambda: source.write_text("1"), lambda: source.write_text("2"), product.unlink):
        change()
        step.run_if_needed()
        source.touch()
        step.run_if_needed()
    assert runs == ["1", "2", "2"]


def test_a_failed_command_shows_its_output():
    with pytest.raises(SetupError, match="no space left"):
        call("sh", "-c", "printf 'no space '; echo left; exit 1")


@pytest.mark.parametrize(
    ("present", "missing"),
    [([], "Python 3.11"), (["python3"], "C compiler"), (["python3", "cc"], "Node.js 20")],
)
def test_a_missing_prerequisite_is_named_in_one_line(tmp_path, present, missing):
    shutil.copy(ROOT / "run", tmp_path)
    (tmp_path / "config" / "ops").mkdir(parents=True)
    shutil.copy(ROOT / "config" / "ops" / "setup.py", tmp_path / "config" / "ops")
    (tmp_path / "config" / "__init__.py").touch()
    (tmp_path / "bin").mkdir()
    programs = {"python3": Path(sys.executable).resolve(), "cc": shutil.which("cc")}
    for name in present:
        (tmp_path / "bin" / name).symlink_to(programs[name])

    environment = {"PATH": str(tmp_path / "bin")}
    result = subprocess.run([tmp_path / "run"], env=environment, capture_output=True, text=True)

    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert missing in result.stderr
