import json
import subprocess

import pytest
from django.core.management import CommandError, call_command

from games import engine
from games.rules import VARIANTS, Move, legal_moves, parse_position
from tests.support.positions import ONE_TURN_FROM_HOME, labelled
from tests.support.site import YUKON, site_environment

GUESS = "{} | KS / {} | KC / - / 7C / 8C / JC TC / QS QC"


@pytest.mark.slow
def test_it_answers_each_position_on_standard_input_without_a_database(tmp_path):
    deal = labelled("hard-deals")[0]
    texts = [deal, GUESS.format("6C", "9C"), GUESS.format("9C", "6C")]
    result = subprocess.run(
        [*YUKON, "odds", "--variant", "hard", "--samples", "30", "--seed", "4", "-"],
        input="\n".join(texts).encode(),
        env=site_environment(tmp_path, DATABASE_URL=f"postgres://yukon@/yukon?host={tmp_path}"),
        capture_output=True,
    )
    assert (result.returncode, result.stderr) == (0, b"")
    first, one_way, other_way = (
        json.loads(line) | {"ms": 0} for line in result.stdout.splitlines()
    )
    position = parse_position(VARIANTS["hard"], deal)
    found = engine.odds(position, samples=30, seed=4, seconds=None)
    assert first == engine.odds_json(found) | {"ms": 0}
    assert set(first["moves"]) == set(map(str, legal_moves(position)))
    assert (first["samples"], first["exact"]) == (30, False)
    assert one_way == other_way
    assert one_way == {
        "share": 1,
        "moves": {"KC-3": 0.5, "KS-3": 0.5},
        "best": "KC-3",
        "samples": 2,
        "unsettled": 0,
        "exact": True,
        "ms": 0,
    }


@pytest.mark.parametrize("samples", ["0", "100001", "many"])
def test_a_bad_number_of_samples_is_refused(samples):
    with pytest.raises(CommandError, match="--samples"):
        call_command("odds", "--variant", "kings", "--samples", samples, "-")


def test_a_bad_line_is_named_before_anything_is_printed(tmp_path, capsys):
    file = tmp_path / "deals.txt"
    file.write_text(f"{labelled('kings-deals')[0]}\nKS / QS\n")
    with pytest.raises(CommandError, match=r"^Line 2: "):
        call_command("odds", "--variant", "kings", file)
    assert capsys.readouterr().out == ""


def test_the_app_gets_odds_and_careful_games_in_the_rules_own_types():
    guess = parse_position(VARIANTS["hard"], GUESS.format("6C", "9C"))
    found = engine.odds(guess, seen={"9C"}, seconds=None)
    assert found.best == Move("KS", 2)
    assert found.moves == {Move("KS", 2): 1, Move("KC", 2): 0}
    sure = parse_position(VARIANTS["hard"], ONE_TURN_FROM_HOME)
    assert all(engine.fair_tries(sure, 0))
    assert engine.line_wins(sure, engine.play_carefully(sure).line)
