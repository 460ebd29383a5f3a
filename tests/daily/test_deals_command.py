import io
import subprocess

import pytest
from django.core.management import CommandError, call_command

from config.base import heartbeat
from daily.boards.store import ensure_boards
from daily.management.commands import deals as command
from daily.models import Board
from games.deals.batches import import_deals
from games.models import Deal
from tests.daily.playing import TODAY, TOMORROW
from tests.support.positions import labelled
from tests.support.racing import race
from tests.support.site import YUKON, site_environment

DEALS = [*labelled("kings-deals", "winnable")[:2], labelled("kings-deals", "lost")[0]]


def deals(*arguments):
    output = io.StringIO()
    call_command("deals", *arguments, stdout=output)
    return output.getvalue().splitlines()


@pytest.fixture
def import_lines(db, tmp_path):
    def run(*lines):
        (tmp_path / "deals.txt").write_text("\n".join(lines))
        return deals("import", "--variant", "kings", str(tmp_path / "deals.txt"))

    return run


def verdicts():
    return list(Deal.objects.order_by("pk").values_list("verdict", flat=True))


def test_a_running_worker_solves_what_is_imported(import_lines, run_worker):
    heartbeat.record("bulk")
    assert import_lines(*DEALS)[0] == "Imported 3 new deals."
    assert verdicts() == ["", "", ""]
    run_worker()
    assert verdicts() == ["winnable", "winnable", "lost"]


def test_without_a_worker_the_command_solves_them_itself(import_lines):
    assert import_lines(*DEALS)[1:] == [
        "No worker is running, so they are being solved here.",
        "2 winnable, 1 lost.",
    ]


def test_what_it_has_no_time_for_waits_for_a_worker(import_lines, run_worker, monkeypatch):
    monkeypatch.setattr(command, "SECONDS_WITHOUT_A_WORKER", -1)
    assert import_lines(*DEALS)[-1] == "3 will be solved by a worker once the site is running."
    run_worker()
    assert verdicts() == ["winnable", "winnable", "lost"]


def test_a_deal_imported_twice_is_stored_once_and_that_is_said(import_lines):
    import_lines(DEALS[0])
    assert import_lines(DEALS[0].lower().replace("|", ""), DEALS[1], DEALS[1])[0] == (
        "Imported 1 new deal. 1 was already stored. 1 was already in the file, and skipped."
    )
    assert Deal.objects.count() == 2


def test_racing_imports_store_each_deal_once(transactional_db):
    content = "\n".join(DEALS).encode()
    imports = race([lambda: import_deals("kings", content)] * 4)
    assert sorted(each.new for each in imports) == [0, 0, 0, 3]
    assert Deal.objects.count() == 3


def test_one_bad_deal_stores_nothing(import_lines):
    with pytest.raises(CommandError, match=r"Line 2: .* is missing\. Nothing was stored\."):
        import_lines(DEALS[0], DEALS[1][:-3])
    assert not Deal.objects.exists()


def test_the_export_is_one_variants_deals_and_reads_back(import_lines, guest):
    import_lines(*DEALS)
    guest.new_game("easy")
    guest.new_game(position=labelled("kings-midgame")[0])
    exported = deals("export", "--variant", "kings")
    assert exported == DEALS
    assert import_lines(*exported) == ["Imported 0 new deals. 3 were already stored."]


def test_the_export_has_a_board_only_once_it_has_closed(db, clock):
    (board,) = ensure_boards(TODAY)
    assert board.deal.position not in deals("export", "--variant", "kings")
    clock.advance(days=2)
    assert board.deal.position in deals("export", "--variant", "kings")


def test_a_date_exports_that_days_board_alone(db):
    (tomorrows,) = ensure_boards(TOMORROW)
    export = ("export", "--variant", "kings", "--date")
    assert deals(*export, "today") == [Board.objects.get(date=TODAY).deal.position]
    assert deals(*export, str(TOMORROW)) == [tomorrows.deal.position]
    with pytest.raises(CommandError, match="2020-01-01 has no kings board"):
        deals(*export, "2020-01-01")
    with pytest.raises(CommandError, match="'soon' is not `today` or a date"):
        deals(*export, "soon")


@pytest.mark.slow
def test_it_works_before_the_site_has_ever_run(tmp_path):
    result = subprocess.run(
        [*YUKON, "deals", "import", "--variant", "kings", "-"],
        input=DEALS[0],
        env=site_environment(tmp_path),
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stderr
    assert result.stdout.splitlines()[::2] == ["Imported 1 new deal.", "1 winnable."]
