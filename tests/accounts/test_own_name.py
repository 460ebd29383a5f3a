from datetime import timedelta

import time_machine
from django.utils import timezone

from accounts import renames
from accounts.models import FormerName, User


def rename(client, name):
    return client.send("PUT", "/api/v1/me/name", {"username": name})


def test_a_player_renames_themselves_once_in_thirty_days(ann, bob):
    assert ann.get("/api/v1/me/name").json() == {"username": "Ann", "may_change_at": None}
    assert rename(ann, "Annie").json()["may_change_at"]
    me = ann.get("/api/v1/me").json()
    assert (me["username"], me["renamed_from"]) == ("Annie", None)

    assert rename(ann, "Annie").status_code == 200
    again = rename(ann, "Anna")
    assert (again.status_code, again.json()["code"]) == (409, "renamed_recently")
    assert rename(bob, "ANN").json()["code"] == "username_taken"
    with time_machine.travel(timezone.now() + timedelta(days=30, seconds=1)):
        assert rename(bob, "ann").status_code == rename(ann, "Anna").status_code == 200


def test_a_name_that_staff_chose_can_be_changed_at_once(ann):
    rename(ann, "Rude")
    renames.rename(User.objects.get(), "player7", by_staff=True)
    assert rename(ann, "Rude").json()["code"] == "name_removed"
    assert rename(ann, "Polite").status_code == 200


def test_a_refused_name_uses_up_nothing(ann, bob):
    for name in ("bob", "", "a b", "a\x00", "x" * 41, 7, None):
        assert rename(ann, name).status_code == 400
    assert not FormerName.objects.exists()


def test_a_name_with_spaces_is_offered_in_a_form_that_is_allowed(ann):
    assert rename(ann, "Mary  Ann").json()["detail"] == "A name cannot have spaces. Try Mary_Ann."
    assert "only letters" in rename(ann, "Mary Ann!").json()["detail"]
    assert rename(ann, "Mary_Ann").status_code == 200
