"""What must hold whether a player comes in by password, passkey or provider."""

import json

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount
from django.core.management import call_command

from accounts.models import Player, User
from tests.accounts.conftest import Visitor
from tests.support.api import PASSWORD
from tests.support.passkeys import Device


@pytest.fixture
def ann(browse, sign_up):
    browser = browse()
    assert sign_up(browser, "Ann").status_code == 200
    return browser


@pytest.fixture
def log_in(way, ann):
    """Logs another browser in as Ann, and returns the code of the refusal, if any."""

    def log_in(browser):
        if way == "provider":
            return browser.use_provider("subject-of-Ann")
        reply = (
            browser.log_in("Ann") if way == "password" else browser.use_passkey(device=ann.device)
        )
        return None if reply.status_code == 200 else reply.json()["errors"][0]["code"]

    return log_in


@pytest.fixture
def confirm(way, ann):
    return {
        "password": lambda: ann.allauth("POST", "auth/reauthenticate", {"password": PASSWORD}),
        "passkey": lambda: ann.use_passkey("reauthenticate"),
        "provider": lambda: ann.use_provider("subject-of-Ann", "confirm"),
    }[way]


@pytest.fixture
def with_all_three(browse, provider):
    browser = browse()
    browser.sign_up("Ann")
    assert browser.add_passkey(name="Phone").status_code == 200
    assert browser.use_provider("ann-at-the-club", "connect") is None
    return browser


def test_a_reset_leaves_an_intruder_no_way_in(with_all_three, browse, verify, mailed_key):
    intruder, ann = with_all_three, browse()
    intruder.allauth("POST", "account/email", {"email": "ann@example.org"})
    verify(intruder)
    intruder.allauth("POST", "account/email", {"email": "intruder@example.org"})
    assert EmailAddress.objects.count() == 2
    ann.allauth("POST", "auth/password/request", {"email": "ann@example.org"})
    reset = {"key": mailed_key("/account/reset"), "password": "four black aces"}
    ann.allauth("POST", "auth/password/reset", reset)

    assert intruder.me()["username"] is None
    assert ann.log_in("Ann", "four black aces").status_code == 200
    assert [each["kind"] for each in ann.ways()] == ["password"]
    assert EmailAddress.objects.get().email == "ann@example.org"


def test_a_locked_name_keeps_its_logins_and_other_ways_in(with_all_three, browse):
    for number in range(25):
        Visitor(REMOTE_ADDR=f"192.0.2.{number}").log_in("Ann", "wrong")
    by_password, by_passkey, by_provider = browse(), browse(), browse()
    assert by_password.log_in("Ann").json()["errors"][0]["code"] == "too_many_login_attempts"
    by_passkey.use_passkey(device=with_all_three.device)
    by_provider.use_provider("ann-at-the-club")
    assert {each.me()["username"] for each in (with_all_three, by_passkey, by_provider)} == {"Ann"}


def test_a_guests_games_follow_them_at_sign_up(browse, sign_up, way):
    browser = browse()
    game = browser.new_game()
    sign_up(browser, "Ann")
    assert User.objects.get().player.games.get().pk.hex == game["id"].replace("-", "")
    assert [each["kind"] for each in browser.ways()] == [way]


def test_a_guests_games_follow_them_at_login(browse, ann, log_in):
    phone = browse()
    game = phone.new_game()
    assert log_in(phone) is None
    assert (phone.me()["username"], ann.game(game)["id"]) == ("Ann", game["id"])


def test_a_ban_holds(browse, log_in):
    User.objects.update(is_active=False)
    phone = browse()
    game = phone.new_game()
    assert log_in(phone) == "account_inactive"
    User.objects.update(is_active=True)
    assert (phone.me()["username"], phone.game(game)["id"]) == (None, game["id"])


def test_members_log_in_to_a_closed_site(browse, log_in, settings):
    settings.YUKON_SIGNUP = "closed"
    assert log_in(browse()) is None


def test_an_old_login_must_be_confirmed_before_a_change(ann, confirm):
    def statuses():
        email = ann.allauth("POST", "account/email", {"email": "ann@example.org"})
        return email.status_code, ann.add_passkey(Device()).status_code

    ann.let_login_age()
    assert statuses() == (401, 401)
    assert ann.get("/api/v1/me/ways-in").json()["confirmed"] is False
    confirm()
    assert statuses() == (200, 200)


def test_deletion_needs_a_password_or_a_confirmation(ann, way, confirm, browse, log_in):
    ann.let_login_age()
    assert ann.post_json("/api/v1/me/delete").status_code == (400 if way == "password" else 403)
    confirm()
    if way == "password":
        assert ann.post_json("/api/v1/me/delete").status_code == 400
    body = {"password": PASSWORD} if way == "password" else {}
    assert ann.post_json("/api/v1/me/delete", body).status_code == 204
    assert not any(model.objects.exists() for model in (User, Authenticator, SocialAccount))
    log_in(phone := browse())
    assert phone.me()["username"] is None


def test_the_last_way_in_stays_and_any_other_can_go(ann, way, browse, log_in, confirm):
    assert ann.remove(way).json()["code"] == "last_way_in"
    spare = Device()
    ann.add_passkey(spare)
    log_in(lost_phone := browse())
    ann.let_login_age()
    assert ann.remove(way).json()["code"] == "confirm_first"
    confirm()

    assert ann.remove(way).status_code == 204
    assert (ann.me()["username"], lost_phone.me()["username"]) == ("Ann", None)
    log_in(lost_phone)
    assert lost_phone.me()["username"] is None
    assert ann.remove("passkey").json()["code"] == "last_way_in"
    assert browse().use_passkey(device=spare).status_code == 200


def test_nobody_removes_anothers_way_in(with_all_three, browse):
    bob = browse()
    bob.sign_up("Bob")
    bob.add_passkey()
    for way in with_all_three.ways()[1:]:
        assert bob.send("DELETE", f"/api/v1/me/ways-in/{way['id']}").status_code == 404


def test_allauths_own_routes_remove_nothing(with_all_three, issuer):
    passkeys = {"authenticators": [Authenticator.objects.get().pk]}
    account = {"provider": issuer, "account": "ann-at-the-club"}
    for route, body in (("authenticators/webauthn", passkeys), ("providers", account)):
        assert with_all_three.allauth("DELETE", f"account/{route}", body).status_code == 404
    assert len(with_all_three.ways()) == 3


def test_the_download_and_the_admin_have_them(with_all_three, issuer, owner):
    account = json.loads(with_all_three.get("/api/v1/me/data").getvalue())["account"]
    assert account["has_password"] is True
    assert [key["data"]["name"] for key in account["passkeys"]] == ["Phone"]
    assert [(each["provider"], each["uid"]) for each in account["providers"]] == [
        (issuer, "ann-at-the-club")
    ]
    assert "Password, Phone, Club ID" in owner.open(User.objects.get(username="Ann")).text


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_they_work_after_a_restore(with_all_three, browse, tmp_path):
    call_command("backup", tmp_path / "backup.gz")
    call_command("flush", "--no-input")
    call_command("restore", tmp_path / "backup.gz")
    by_passkey, by_provider = browse(), browse()
    by_passkey.use_passkey(device=with_all_three.device)
    by_provider.use_provider("ann-at-the-club")
    assert by_passkey.me()["username"] == by_provider.me()["username"] == "Ann"


def late_replies(tab):
    """To requests that were sent before the browser's cookie changed."""
    return [
        tab.another_tab().get("/api/v1/me"),
        tab.another_tab().post_json("/api/v1/games", {"variant": "kings"}),
        tab.another_tab().get("/_allauth/browser/v1/auth/webauthn/login", HTTP_HOST="localhost"),
    ]


def assert_late_replies_keep_the_login(tab):
    players = Player.objects.count()
    replies = late_replies(tab)
    assert [reply.status_code for reply in replies] == [200, 429, 429]
    assert replies[0].json()["username"] is None
    assert not any("sessionid" in reply.cookies for reply in replies)
    assert Player.objects.count() == players


def test_requests_that_overlap_a_sign_up_leave_its_cookie_alone(browse, sign_up):
    browser = browse()
    browser.new_game()
    tab = browser.another_tab()
    sign_up(browser, "Ann")
    assert_late_replies_keep_the_login(tab)


def test_requests_that_overlap_a_login_after_a_logout_leave_its_cookie_alone(ann, log_in):
    tab = ann.another_tab()
    ann.allauth("DELETE", "auth/session")
    assert log_in(ann) is None
    assert_late_replies_keep_the_login(tab)


def test_requests_that_overlap_a_new_password_leave_its_cookie_alone(browse):
    ann, elsewhere = browse(), browse()
    ann.sign_up("Ann")
    elsewhere.log_in("Ann")
    tab = ann.another_tab()
    change = {"current_password": PASSWORD, "new_password": "midnight-sun-again"}
    assert ann.allauth("POST", "account/password/change", change).status_code == 200
    assert_late_replies_keep_the_login(tab)
    assert (ann.me()["username"], elsewhere.me()["username"]) == ("Ann", None)
    assert elsewhere.new_game()["status"] == "playing"


def test_a_reply_that_arrives_after_a_logout_brings_no_cookie_back(browse):
    ann = browse()
    ann.sign_up("Ann")
    tab = ann.another_tab()
    slow = ann.allauth("POST", "auth/reauthenticate", {"password": PASSWORD})
    assert (slow.status_code, "sessionid" in slow.cookies) == (200, False)
    ann.allauth("DELETE", "auth/session")
    assert tab.me()["username"] is None
    assert ann.game(ann.new_game())["status"] == "playing"
