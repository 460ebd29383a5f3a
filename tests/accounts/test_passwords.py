import pytest

from accounts.models import User
from accounts.players import delete_user
from daily import moderation
from tests.support.api import PASSWORD

NEW = "four black aces"


def ask_for_reset(visitor, email):
    return visitor.allauth("POST", "auth/password/request", {"email": email})


@pytest.mark.parametrize("password", ["short", "password", "8675309123"])
def test_a_weak_password_is_refused(visit, password):
    response = visit().sign_up("Bea", password=password)
    assert (response.status_code, response.json()["errors"][0]["param"]) == (400, "password")


def test_a_change_needs_the_current_password_and_logs_out_other_devices(ann, visit):
    phone = visit()
    phone.log_in("Ann")

    def change(current):
        body = {"current_password": current, "new_password": NEW}
        return ann.allauth("POST", "account/password/change", body).status_code

    assert change("wrong") == 400
    assert phone.me()["username"] == "Ann"
    assert change(PASSWORD) == 200
    assert (ann.me()["username"], phone.me()["username"]) == ("Ann", None)
    assert visit().log_in("Ann", NEW).status_code == 200


def test_a_reset_link_names_the_player_and_works_once(ann, visit, verify, mailoutbox, mailed_key):
    ann.allauth("POST", "account/email", {"email": "ann@example.org"})
    verify(ann)
    visitor = visit()
    ask_for_reset(visitor, "ANN@example.org")
    assert "player Ann." in mailoutbox[-1].body
    reset = {"key": mailed_key("/account/reset"), "password": NEW}

    assert visitor.allauth("POST", "auth/password/reset", reset).status_code == 401
    assert visitor.allauth("POST", "auth/password/reset", reset).status_code == 400
    assert ann.me()["username"] is None
    assert visitor.log_in("Ann", NEW).status_code == 200


def test_an_unknown_address_gets_the_same_reply_and_no_mail(ann, visit, verify, mailoutbox):
    ann.allauth("POST", "account/email", {"email": "ann@example.org"})
    verify(ann)
    mailoutbox.clear()
    replies = [ask_for_reset(visit(), f"{name}@example.org").json() for name in ("ann", "zed")]
    assert replies == [{"status": 200}] * 2
    assert [message.to for message in mailoutbox] == [["ann@example.org"]]


@pytest.mark.parametrize(("act", "status"), [(moderation.ban, 200), (delete_user, 401)])
def test_a_change_undoes_nothing_done_while_the_password_is_hashed(ann, monkeypatch, act, status):
    hash_password = User.set_password

    def slowly(user, password):
        hash_password(user, password)
        act(User.objects.get())

    monkeypatch.setattr(User, "set_password", slowly)
    body = {"current_password": PASSWORD, "new_password": NEW}
    assert ann.allauth("POST", "account/password/change", body).status_code == status
    assert not User.objects.filter(is_active=True).exists()
    assert ann.me()["username"] is None
