import csv
import io

import pytest

from accounts.models import User
from daily import moderation
from daily.models import Board
from tests.daily.playing import result


def text_of(response):
    return response.getvalue().decode("utf-8-sig")


def test_a_boards_file_has_its_leaderboard_and_then_the_other_games(moderator):
    result("slow", 400)
    result("dash", 2)
    result("Zoë", 100)
    response = moderator.get(moderator.link(Board.objects.get(), "Download CSV"))
    assert response["Content-Disposition"] == 'attachment; filename="kings-2027-03-10.csv"'
    rows = csv.DictReader(io.StringIO(text_of(response)))
    assert [(row["rank"], row["username"], row["state"], row["elapsed_ms"]) for row in rows] == [
        ("1", "Zoë", "ranked", "100000"),
        ("2", "slow", "ranked", "400000"),
        ("", "dash", "held", "2000"),
    ]


@pytest.mark.parametrize(
    "text", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "a;=1", 'a,"=1', "a\r=1", "＝1"]
)
def test_no_text_becomes_a_formula_whatever_separator_is_expected(moderator, text):
    entry = result("ann", 100)
    moderation.disqualify(entry, text)
    User.objects.filter(username="ann").update(username=text)
    Board.objects.update(title=text)
    files = [
        text_of(moderator.choose("/admin/daily/entry/", "export", [entry])),
        text_of(moderator.choose("/admin/daily/board/", "export_results", [entry.board])),
    ]
    for file in files:
        (row,) = csv.DictReader(io.StringIO(file, newline=""))
        assert row["username"].replace("'", "") == text
        for separator in ",;\t":
            rows = csv.reader(io.StringIO(file, newline=""), delimiter=separator)
            starts = {cell.strip()[:1] for cells in rows for cell in cells}
            assert starts.isdisjoint("=+-@＝")
