"""Words that staff reserve or forbid in names."""

import pytest

from accounts.renames import rename
from accounts.words.models import Word
from config.base.errors import ApiError
from tests.support.api import PASSWORD, ApiClient

pytestmark = pytest.mark.postgresql

WORDS = "/admin/words/word/"


@pytest.fixture
def ann(db):
    return ApiClient.logged_in("ann")


@pytest.fixture(autouse=True)
def _some_words(moderator):
    moderator.press(WORDS, "Add words", words="admin, staff", rule="reserved")
    moderator.press(WORDS, "Add words", words="Skunk\nvile", rule="forbidden")


def sign_up(client, name):
    body = {"username": name, "password": PASSWORD}
    return client.post_json("/_allauth/browser/v1/auth/signup", body)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("Admin", "reserved"),
        ("ad_min", "reserved"),
        ("ádmin", "reserved"),
        ("bigSKUNK7", "Skunk"),
        ("s.k.u.n.k", "Skunk"),
        ("viIe", "vile"),
        ("vi1e", "vile"),
    ],
)
def test_no_player_gives_such_a_name_to_an_account_or_a_league(guest, ann, name, cause):
    assert cause in sign_up(guest, name).json()["errors"][0]["message"]
    with pytest.raises(ApiError, match=cause):
        rename(ann.user, name)
    assert cause in ann.post_json("/api/v1/leagues", {"name": name}).json()["detail"]
    league = ann.post_json("/api/v1/leagues", {"name": "Fine"}).json()
    renamed = ann.send("PUT", f"/api/v1/leagues/{league['id']}", {"name": name})
    assert (renamed.status_code, cause in renamed.json()["detail"]) == (400, True)


def test_a_reserved_word_may_be_part_of_a_name_and_no_word_spans_a_space(guest, ann):
    assert sign_up(guest, "badminton").status_code == 200
    assert ann.post_json("/api/v1/leagues", {"name": "Chess kunkles"}).status_code == 201


def test_staff_may_give_a_reserved_name_and_its_owner_can_log_in(moderator, ann, guest):
    assert "Renamed ann to admin" in moderator.press(ann.player, "Rename", name="admin", why="Ours")
    body = {"username": "admin", "password": PASSWORD}
    assert guest.post_json("/_allauth/browser/v1/auth/login", body).status_code == 200


def test_a_word_is_listed_once_with_its_latest_rule_and_can_be_allowed_again(moderator, guest):
    moderator.press(WORDS, "Add words", words="ADMIN admin", rule="forbidden")
    assert sign_up(guest, "badminton").status_code == 400
    moderator.press(Word.objects.get(text="admin"), "Allow again")
    assert sign_up(guest, "admin").status_code == 200


@pytest.mark.parametrize(
    ("words", "cause"),
    [("fine a", "needs 2 letters"), ("fine w*rd", "only letters"), (",", "at least one word")],
)
def test_an_unfit_word_is_named_and_none_is_added(moderator, words, cause):
    assert cause in moderator.press(WORDS, "Add words", words=words, rule="forbidden")
    assert Word.objects.count() == 4


def test_the_list_has_a_limit(moderator, monkeypatch):
    monkeypatch.setattr("accounts.words.admin.MAX_WORDS", 5)
    assert "room for 5" in moderator.press(WORDS, "Add words", words="one two", rule="reserved")
    assert Word.objects.count() == 4
