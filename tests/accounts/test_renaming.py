from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import NAME_HELD_FOR, FormerName, User
from accounts.renames import rename
from config.base.errors import ApiError
from daily import moderation
from tests.support.api import PASSWORD, ApiClient

pytestmark = pytest.mark.postgresql


@pytest.fixture
def ann(db):
    return ApiClient.logged_in("ann")


def renamed_from(client):
    return client.get("/api/v1/me").json()["renamed_from"]


def sign_up(name):
    body = {"username": name, "password": PASSWORD}
    return ApiClient().post_json("/_allauth/browser/v1/auth/signup", body).status_code


def test_a_player_whom_staff_renamed_is_told_until_they_dismiss_it(ann, guest):
    rename(ann.user, "annie")
    assert renamed_from(ann) is renamed_from(guest) is None
    rename(ann.user, "anna", by_staff=True)
    rename(ann.user, "hannah", by_staff=True)
    assert renamed_from(ann) == "annie"
    assert ann.send("PATCH", "/api/v1/me", {"seen_rename": True}).json()["renamed_from"] is None
    assert renamed_from(ann.another_tab()) is None


def test_logging_in_with_the_old_name_tells_the_new_one_only_to_its_owner(ann, visit):
    rename(ann.user, "hannah", by_staff=True)
    assert "Your name is now hannah." in visit().log_in("Ann").text
    assert "hannah" not in visit().log_in("ann", "guess").text
    assert visit().log_in("hannah").status_code == 200
    rename(ann.user, "Hannah")
    assert visit().log_in("hannah").status_code == 200


def test_an_old_name_and_its_look_alikes_are_held_for_a_while(ann, bob):
    rename(bob.user, "robert")
    assert [sign_up(name) for name in ("bob", "B0B")] == [400, 400]
    with pytest.raises(ApiError, match="is taken"):
        rename(ann.user, "b0b", by_staff=True)
    assert (ann.user.username, FormerName.objects.count()) == ("ann", 1)
    FormerName.objects.update(until=timezone.now() - NAME_HELD_FOR - timedelta(seconds=1))
    assert sign_up("bob") == 200


def test_a_player_may_go_back_to_a_name_unless_staff_took_it_away(bob):
    rename(bob.user, "robert")
    rename(bob.user, "bob")
    rename(bob.user, "robert", by_staff=True)
    with pytest.raises(ApiError, match="Staff removed that name"):
        rename(bob.user, "b0b")
    rename(bob.user, "bob", by_staff=True)
    assert User.objects.get().username == "bob"


def test_lifting_a_ban_brings_no_login_back(ann, bob, visit):
    moderation.ban(ann.user)
    moderation.unban(ann.user)
    again = visit()
    again.log_in("ann")
    names = [each.get("/api/v1/me").json()["username"] for each in (ann, bob, again)]
    assert names == [None, "bob", "ann"]
