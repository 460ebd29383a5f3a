import pytest

from daily.leagues.models import League
from tests.daily.playing import league_of
from tests.support.admin import logged, words

pytestmark = pytest.mark.postgresql


def test_a_moderator_finds_renames_and_removes_a_league(moderator, ann, bob):
    league_of(ann, bob, name="Rude crew")
    [league] = moderator.listed("/admin/daily/league/", q="rude")
    page = moderator.open(league)
    assert "ann Owner" in words(page)
    assert league.invite_code not in page.text

    assert "one line" in moderator.press(league, "Rename", name="Two\nlines", why="Rude")
    moderator.press(league, "Rename", name="Polite crew", why="Rude")
    assert bob.get(f"/api/v1/leagues/{league.pk}").json()["name"] == "Polite crew"

    moderator.press(league, "Remove", why="Rude again")
    assert not League.objects.exists()
    assert bob.get(f"/api/v1/leagues/{league.pk}").status_code == 404
    assert [text for _, text in logged(league)] == [
        "Renamed “Rude crew” to “Polite crew”. Why: Rude",
        "Removed. Why: Rude again",
    ]
