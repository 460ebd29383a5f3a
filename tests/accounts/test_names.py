import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ValidationError
from django.db import IntegrityError, connection

from accounts.login.adapter import AccountAdapter
from accounts.models import Player, User
from tests.daily.playing import league_of
from tests.support.admin import logged
from tests.support.api import ApiClient

pytestmark = pytest.mark.postgresql


def complaint(response):
    assert response.status_code == 400
    [error] = response.json()["errors"]
    assert error["param"] == "username"
    return error["message"]


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("<b>x", "only letters"),
        ("=1+1", "only letters"),
        ("a b", "Try a_b"),
        ("a/b", "only letters"),
        ("ann\u200b", "only letters"),
        ("an\u200cn", "only letters"),
        ("\u200cعلی", "only letters"),
        ("علی\u200c", "only letters"),
        ("علی\u200c\u200cرضا", "only letters"),
        ("ann\u3164", "only letters"),
        ("ann\ufe0f", "only letters"),
        ("ann\u202e", "only letters"),
        ("z" + "\u0316" * 9, "only letters"),
        ("..", "must start"),
        ("-1", "must start"),
        ("pаypal", "may not mix"),
        ("x" * 41, "at most 40"),
    ],
)
def test_an_unfit_name_is_refused_with_the_reason(visit, name, reason):
    assert reason in complaint(visit().sign_up(name))
    assert not User.objects.exists()


@pytest.mark.parametrize("name", ["Zoë", "jean-luc_2.0", "Иван", "山田たろう", "अनिल", "7"])
def test_names_in_any_script_are_kept_as_typed(visit, name):
    visitor = visit()
    visitor.sign_up(name)
    assert visitor.me()["username"] == name


@pytest.mark.parametrize(
    ("taken", "twin"),
    [
        ("ann", "ANN"),
        ("Иван", "иван"),
        ("Straße", "STRASSE"),
        ("coco", "сосо"),
        ("bob", "ВОВ"),
        ("bob", "b0b"),
        ("Bill", "BiII"),
        ("Mary", "rnary"),
        ("ann", "ａｎｎ"),
        ("ann", "ɑnn"),
        ("jose", "José"),
        ("Ivan", "ıvan"),
        ("علیرضا", "علی\u200cرضا"),
        ("क्\u200dषमा", "क्षमा"),
        ("മോഹൻ", "മോഹന്\u200d"),
    ],
)
def test_a_twin_of_a_taken_name_is_refused(visit, taken, twin):
    User.objects.create(username=taken)
    assert "is taken" in complaint(visit().sign_up(twin))


def test_names_that_only_resemble_each_other_are_both_allowed(visit):
    assert [visit().sign_up(name).status_code for name in ("mail", "mall")] == [200, 200]


def test_of_twins_that_pass_the_check_together_one_signs_up(visit, transactional_db, monkeypatch):
    both_checked = threading.Barrier(2, timeout=30)
    save_user = AccountAdapter.save_user

    def save_together(*arguments):
        both_checked.wait()
        return save_user(*arguments)

    def sign_up(name):
        try:
            return visit().sign_up(name)
        finally:
            connection.close()

    monkeypatch.setattr(AccountAdapter, "save_user", save_together)
    with ThreadPoolExecutor(2) as pool:
        won, lost = sorted(pool.map(sign_up, ["Bill", "BiII"]), key=lambda r: r.status_code)

    assert won.status_code == 200
    assert "is taken" in complaint(lost)
    assert User.objects.count() == Player.objects.count() == 1


def test_a_rename_frees_the_old_name_and_holds_the_new(db):
    user = User.objects.create(username="ann")
    user.username = "bea"
    user.save(update_fields=["username"])

    User.objects.create(username="ANN")
    with pytest.raises(ValidationError, match="is taken"):
        User(username="BEA").clean()
    with pytest.raises(IntegrityError):
        User.objects.bulk_create([User(username="BEA")])


def test_a_name_stored_under_an_older_table_of_look_alikes_still_logs_in(ann, visit):
    User.objects.update(spelling_key="as an older table had it")
    assert visit().log_in("Ann").status_code == 200


@pytest.mark.parametrize("name", ["علی\u200cرضا", "ශ්\u200dරී", "മോഹന്\u200d", "র\u200d্যাব"])
def test_a_name_spelt_with_a_joiner_signs_up_and_is_found(visit, bob, name):
    visitor = visit()
    assert visitor.sign_up(name).status_code == 200
    assert visit().log_in(name).status_code == 200
    assert bob.get(f"/api/v1/players/{name}").json()["username"] == name

    league = bob.post_json("/api/v1/leagues", {"name": name}).json()
    assert league["name"] == name
    visitor.post_json(f"/api/v1/invites/{league['invite_code']}/join")
    assert bob.send("DELETE", f"/api/v1/leagues/{league['id']}/members/{name}").status_code == 200


def test_a_right_to_left_name_is_isolated_in_sentences_and_plain_in_data(moderator, visit):
    dana = ApiClient.logged_in("דנה")
    league_of(dana, name="ליגה 7")
    league = dana.player.memberships.get().league
    moderator.press(dana.player, "Rename", name="רות", why="Asked")
    assert logged(dana.player)[0][1].startswith("Renamed \u2068דנה\u2069 to \u2068רות\u2069.")
    assert "<title>Join \u2068ליגה 7\u2069 · " in dana.get(f"/join/{league.invite_code}").text
    assert dana.get(f"/api/v1/leagues/{league.pk}").json()["owner"] == "רות"
    # As it is when copied from such a sentence.
    assert visit().log_in("\u2068רות\u2069").status_code == 200
