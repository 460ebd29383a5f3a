import json
import subprocess

import pytest
from django.core.management import CommandError, call_command

from games import engine
from games.rules import VARIANTS, parse_move, parse_position
from tests.support.positions import DATA, labelled
from tests.support.site import YUKON, site_environment


@pytest.mark.slow
def test_it_answers_each_position_on_standard_input_without_a_database(tmp_path):
    won, lost = labelled("hard-midgame", "winnable")[0], labelled("hard-midgame", "lost")[0]
    nowhere = f"postgres://yukon@/yukon?host={tmp_path}"
    result = subprocess.run(
        [*YUKON, "solve", "--variant", "hard", "--seconds", "20", "-"],
        input=f"{won}\tlost\r\n{lost}\r\n".encode("utf-16"),
        env=site_environment(tmp_path, DATABASE_URL=nowhere),
        capture_output=True,
    )
    assert (result.returncode, result.stderr) == (0, b"")
    first, second = map(json.loads, result.stdout.splitlines())
    assert list(first) == ["verdict", "line", "nodes", "ms"]
    assert (first["verdict"], second["verdict"], second["line"]) == ("winnable", "lost", [])
    line = tuple(map(parse_move, first["line"]))
    assert engine.line_wins(parse_position(VARIANTS["hard"], won), line)


def test_it_reads_a_pysol_board(capsys):
    call_command("solve", "--variant", "easy", DATA / "deal-files" / "pysol-24.txt")
    assert json.loads(capsys.readouterr().out)["verdict"] == "winnable"


def test_a_bad_line_is_named_before_anything_is_solved(tmp_path, capsys):
    file = tmp_path / "deals.txt"
    file.write_text(f"{labelled('kings-deals')[0]}\nKS / QS\n")
    with pytest.raises(CommandError, match=r"^Line 2: A position has 7 piles, and this has 2\.$"):
        call_command("solve", "--variant", "kings", file)
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(("name", "cause"), [("absent.txt", "No such file"), (".", "Is a dir")])
def test_a_file_that_cannot_be_read_is_named(tmp_path, name, cause):
    with pytest.raises(CommandError, match=f"^Cannot read '{tmp_path / name}': {cause}"):
        call_command("solve", "--variant", "kings", tmp_path / name)
