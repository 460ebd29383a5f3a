import random
from copy import deepcopy
from datetime import timedelta

import pytest
from django.utils import timezone
from django.utils.http import int_to_base36
from fido2.utils import websafe_decode, websafe_encode

from accounts.login import passkeys
from accounts.models import Player, UnfinishedSignup, User
from accounts.tasks import prune_logins
from tests.support.api import PASSWORD
from tests.support.passkeys import FLAG, Device

SIGNUP, LOGIN = "auth/webauthn/signup", "auth/webauthn/login"
MANAGE = "account/authenticators/webauthn"


@pytest.fixture
def ann(browse):
    browser = browse()
    assert browser.sign_up_by_passkey("Ann").status_code == 200
    return browser


@pytest.mark.parametrize(
    ("host", "is_secure", "allowed"),
    [
        ("cards.example.org", True, True),
        ("localhost:8000", False, True),
        ("cards.example.org", False, False),
        ("notlocalhost", False, False),
        ("127.0.0.1:8000", False, False),
        ("192.0.2.7", True, False),
        ("[::1]:8000", True, False),
    ],
)
def test_passkeys_are_offered_where_browsers_allow_them(client, db, host, is_secure, allowed):
    def get(path):
        return client.get(path, HTTP_HOST=host, secure=is_secure)

    assert get("/api/v1/entrance").json()["passkeys"] is allowed
    assert get(f"/_allauth/browser/v1/{LOGIN}").status_code == (200 if allowed else 409)


def test_a_password_alone_still_logs_in_once_there_is_a_passkey(browse):
    ann = browse()
    ann.sign_up("Ann", email="unverified@example.org")
    assert ann.add_passkey().status_code == 200
    assert browse().log_in("Ann").status_code == 200


def test_a_passkey_needs_its_key_its_owners_check_and_this_site(ann, browse):
    def with_(**changes):
        device = Device()
        vars(device).update(vars(ann.device) | changes)
        return browse().use_passkey(device=device).status_code

    assert with_() == 200
    assert with_(key=Device().key) == 400
    assert with_(flags=FLAG.UP) == 400
    assert with_(origin="https://example.org") == 400


def test_an_answer_works_once(ann, browse):
    phone = browse()
    body = {"credential": ann.device.sign(phone.allauth("GET", LOGIN))}
    assert [phone.allauth("POST", LOGIN, body).status_code for _ in range(2)] == [200, 400]


def test_anothers_passkey_confirms_nothing(ann, browse):
    bob = browse()
    bob.sign_up_by_passkey("Bob")
    ann.let_login_age()
    assert ann.use_passkey("reauthenticate", bob.device).status_code == 400
    assert ann.post_json("/api/v1/me/delete").status_code == 403


def test_a_password_can_be_added_only_just_after_confirming(ann, browse):
    def add():
        return ann.allauth("POST", "account/password/change", {"new_password": PASSWORD})

    ann.let_login_age()
    assert add().status_code == 401
    ann.use_passkey("reauthenticate")
    assert add().status_code == 200
    assert browse().log_in("Ann").status_code == 200


def test_a_verified_email_makes_up_for_a_lost_passkey(browse, verify, mailed_key, mailoutbox):
    ann = browse()
    ann.allauth("POST", SIGNUP, {"username": "Ann", "email": "ann@example.org"})
    assert mailoutbox == []
    ann.finish_sign_up()
    verify(ann)
    phone = browse()
    phone.allauth("POST", "auth/password/request", {"email": "ann@example.org"})
    body = {"key": mailed_key("/account/reset"), "password": PASSWORD}
    phone.allauth("POST", "auth/password/reset", body)
    assert phone.log_in("Ann").status_code == 200


def test_whoever_cancels_the_prompt_can_use_the_name_at_once(browse, sign_up):
    ann = browse()
    assert ann.allauth("POST", SIGNUP, {"username": "Ann"}).status_code == 401
    assert ann.me()["username"] is None
    assert sign_up(ann, "Ann").status_code == 200
    assert (Player.objects.count(), UnfinishedSignup.objects.count()) == (1, 0)


@pytest.mark.parametrize("swept", [False, True])
def test_a_sign_up_that_is_left_frees_its_name(browse, swept):
    ann = browse()
    ann.allauth("POST", SIGNUP, {"username": "Ann"})
    credential = ann.device.create(ann.allauth("GET", SIGNUP))
    assert browse().sign_up("Ann").status_code == 400
    UnfinishedSignup.objects.update(started_at=timezone.now() - timedelta(minutes=16))
    if swept:
        prune_logins()
        assert not User.objects.exists()
    assert browse().sign_up("Ann").status_code == 200
    late = ann.allauth("PUT", SIGNUP, {"credential": credential})
    assert late.json()["errors"][0]["code"] == "signup_expired"


def test_an_unfinished_account_stays_once_staff_give_it_a_password(browse, owner):
    browse().allauth("POST", SIGNUP, {"username": "Ann"})
    ann = User.objects.get(username="Ann")
    owner.press(ann, "Set a password", password1=PASSWORD, password2=PASSWORD)
    UnfinishedSignup.objects.update(started_at=timezone.now() - timedelta(minutes=16))
    prune_logins()
    assert not UnfinishedSignup.objects.exists()
    assert browse().log_in("Ann").status_code == 200


def test_a_passkey_of_another_host_name_is_no_way_in(browse):
    ann = browse()
    ann.sign_up("Ann")
    ann.add_passkey()
    ann.defaults["HTTP_HOST"] = "moved.localhost"
    assert [way["works"] for way in ann.ways()] == [True, False]
    assert ann.remove("password").json()["code"] == "last_way_in"
    assert ann.remove("passkey").status_code == 204


def test_the_limits_are_named(ann, monkeypatch):
    assert "at most 100 characters" in ann.add_passkey(Device(), name="x" * 101).text
    monkeypatch.setattr(passkeys, "MAX_PASSKEYS", 2)
    assert ann.add_passkey(Device()).status_code == 200
    assert "2 passkeys at most" in ann.add_passkey(Device()).text


def spoiled(credential, shuffler):
    """The credential with each of its parts missing, of another type, cut short or changed."""
    paths = [(name,) for name in credential] + [("response", n) for n in credential["response"]]
    for *parents, name in paths:
        value = (credential["response"] if parents else credential)[name]
        values = [..., None, 7, "", "é", [], {"credProps": 1}]
        if parents:
            data = websafe_decode(value)
            for place in shuffler.choices(range(len(data)), k=8):
                changed = data[:place] + shuffler.randbytes(1) + data[place + 1 :]
                values += map(websafe_encode, (data[:place], changed))
        for new in values:
            copy = deepcopy(credential)
            holder = copy["response"] if parents else copy
            holder.pop(name) if new is ... else holder.update({name: new})
            yield copy


@pytest.mark.slow
def test_a_spoiled_answer_is_no_server_error(ann, settings, monkeypatch):
    settings.YUKON_RATE_LIMITS = settings.MFA_RATE_LIMITS = False
    monkeypatch.setattr(passkeys, "MAX_PASSKEYS", 1000)
    shuffler = random.Random(17)
    signed = ann.device.sign(ann.allauth("GET", LOGIN))
    signed["response"]["signature"] = websafe_encode(bytes(70))
    for credential in spoiled(signed, shuffler):
        assert ann.allauth("POST", LOGIN, {"credential": credential}).status_code == 400
    made = Device().create(ann.allauth("GET", f"{MANAGE}?passwordless"))
    session = dict(ann.session)
    for credential in spoiled(made, shuffler):
        if ann.allauth("POST", MANAGE, {"credential": credential}).status_code != 400:
            # The change was harmless, and used up the challenge.
            restored = ann.session
            restored.update(session)
            restored.save()
    assert all(way["kind"] == "passkey" for way in ann.ways())


def test_two_sites_on_one_host_name_give_their_first_players_different_handles(ann):
    def handle(host="localhost"):
        options = ann.get(f"/_allauth/browser/v1/{MANAGE}?passwordless", HTTP_HOST=host)
        return options.json()["data"]["creation_options"]["publicKey"]["user"]["id"]

    assert handle() == ann.device.user_handle
    assert handle("localhost:8001") != ann.device.user_handle
    # As when a restore gives the id to another account.
    User.objects.update(date_joined=timezone.now())
    assert handle() != ann.device.user_handle


def test_a_passkey_whose_handle_is_the_primary_key_still_logs_in(ann, browse):
    ann.device.user_handle = websafe_encode(int_to_base36(User.objects.get().pk).encode())
    browser = browse()
    assert browser.use_passkey(device=ann.device).status_code == 200
    assert browser.me()["username"] == "Ann"
