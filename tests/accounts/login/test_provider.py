"""Against a real OpenID Connect provider on loopback."""

import json
import runpy
import time
from importlib import import_module
from urllib.parse import parse_qs, urlsplit

import jwt
import pytest
import requests
from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount, SocialToken
from django.apps import apps
from django.contrib.sessions.models import Session
from django.core.exceptions import ImproperlyConfigured

from accounts.models import User
from config.settings import provider as provider_settings
from tests.support.provider import running_provider

SIGNUP = "auth/provider/signup"


def test_without_a_provider_none_is_offered(browse):
    browser = browse()
    assert browser.get("/api/v1/entrance").json()["provider"] is None
    assert browser.depart().status_code == 404
    assert browser.get("/_allauth/provider/callback?code=a&state=b").status_code == 404


def test_the_browser_is_sent_with_a_challenge_and_the_fixed_callback(browse, provider, issuer):
    browser = browse()
    assert browser.get("/api/v1/entrance").json()["provider"] == "Club ID"
    url = browser.depart().json()["url"]
    query = parse_qs(urlsplit(url).query)
    assert url.startswith(issuer)
    assert query["redirect_uri"] == ["http://localhost/_allauth/provider/callback"]
    assert query["code_challenge_method"] == ["S256"]
    assert issuer not in browser.get("/login")["Content-Security-Policy"]


@pytest.mark.parametrize("back", ["https://example.org/", "//example.org", "/\\example.org", "a"])
def test_the_browser_comes_back_only_to_this_site(browse, provider, back):
    assert browse().depart(back=back).json()["detail"] == "back: Give a path on this site."


def test_a_newcomer_chooses_a_name_and_little_is_kept(browse, provider):
    provider("7", email="ann@example.org", name="Ann Ames", given_name="Ann", birthdate="1950")
    ann = browse()
    assert ann.use_provider("7") is None
    assert not User.objects.exists()
    offered = ann.allauth("GET", SIGNUP).json()["data"]
    assert (offered["user"]["username"], offered["email"][0]["email"]) == ("Ann", "ann@example.org")

    assert ann.allauth("POST", SIGNUP, {"username": "annie"}).status_code == 200
    assert ann.allauth("POST", SIGNUP, {"username": "again"}).status_code == 409
    assert browse().use_provider("7") is None
    user = User.objects.get()
    assert (user.username, user.email, user.get_full_name()) == ("annie", "", "")
    assert SocialAccount.objects.get().extra_data == {"name": "ann@example.org"}
    assert not SocialToken.objects.exists()
    assert [(way["name"], way["known_as"]) for way in ann.ways()] == [
        ("Club ID", "ann@example.org")
    ]


@pytest.mark.parametrize("is_verified", [True, False])
def test_the_providers_email_takes_over_no_account(browse, provider, verify, is_verified):
    ann = browse()
    ann.sign_up("Ann", email="ann@example.org")
    if is_verified:
        verify(ann)
    provider("other", email="ann@example.org", email_verified=True, preferred_username="Ann")

    other = browse()
    other.use_provider("other")
    assert other.me()["username"] is None
    assert other.allauth("POST", SIGNUP, {"username": "Ann"}).status_code == 400
    other.allauth("POST", SIGNUP, {"username": "Other", "email": "ann@example.org"})

    assert other.me()["username"] == "Other"
    assert EmailAddress.objects.get(user__username="Other").verified is False
    assert [way["kind"] for way in ann.ways()] == ["password"]
    assert browse().log_in("Ann").status_code == 200


def test_one_subject_makes_one_account_from_two_browsers(browse, provider):
    first, second = browse(), browse()
    first.use_provider("7")
    second.use_provider("7")
    first.allauth("POST", SIGNUP, {"username": "Ann"})
    assert "signed up already" in second.allauth("POST", SIGNUP, {"username": "Bob"}).text
    assert User.objects.count() == 1


def test_connecting_needs_a_confirmed_login_and_a_free_subject(browse, provider):
    browse().sign_up_by_provider("Bob")
    ann = browse()
    assert ann.depart("connect").status_code == 401
    ann.sign_up("Ann")
    assert ann.use_provider("subject-of-Bob", "connect") == "connected_other"
    back = ann.answer_provider("connect", sub="7")
    ann.let_login_age()
    assert "error=reauthentication_required" in ann.get(back)["Location"]
    assert ann.depart("connect").json()["code"] == "confirm_first"
    assert len(ann.ways()) == 1


@pytest.mark.parametrize("subject", ["subject-of-Bob", "stranger"])
def test_only_the_players_own_subject_confirms(browse, provider, subject):
    browse().sign_up_by_provider("Bob")
    ann = browse()
    ann.sign_up_by_provider("Ann")
    ann.let_login_age()
    assert "max_age=0" in ann.depart("confirm").json()["url"]
    assert ann.use_provider(subject, "confirm") == "wrong_account"
    assert ann.me()["username"] == "Ann"
    assert ann.post_json("/api/v1/me/delete").status_code == 403


def test_an_answer_works_once_and_only_in_the_browser_that_asked(browse, provider):
    browse().sign_up_by_provider("Ann")
    ann, other = browse(), browse()
    back = ann.answer_provider("login", sub="subject-of-Ann")
    assert other.get(back)["Location"].endswith("/login?error=unknown&error_process=login")
    assert other.me()["username"] is None
    assert ann.get(back)["Location"] == "/back"
    assert "error=unknown" in ann.get(back)["Location"]


def test_saying_no_at_the_provider_is_told_apart(browse, provider):
    ann = browse()
    state = parse_qs(urlsplit(ann.depart().json()["url"]).query)["state"][0]
    reply = ann.get("/_allauth/provider/callback", {"error": "access_denied", "state": state})
    assert reply["Location"].startswith("/back?error=cancelled")


def test_the_same_subject_at_a_new_provider_is_a_stranger(browse, provider, name_provider, caplog):
    ann = browse()
    ann.sign_up_by_provider("Ann")
    with running_provider() as url:
        name_provider(url)
        other = browse()
        other.use_provider("subject-of-Ann")
        assert other.me()["username"] is None
        assert [way["works"] for way in ann.ways()] == [False]
        back = other.answer_provider("login", sub="7")
        confirming = ann.answer_provider("confirm", sub="7")

    # Now it is down.
    assert ann.get(confirming)["Location"] == "/account?provider=confirm&error=unknown"
    assert other.get(back)["Location"] == "/login?error=unknown"
    assert other.depart().json()["detail"] == "Club ID cannot be reached. Try again in a minute."
    assert caplog.text.count("Check YUKON_OIDC_URL") == 1


@pytest.mark.parametrize(
    ("url", "client", "cause"),
    [
        ("id.example.org", "yukon", "YUKON_OIDC_URL must be like"),
        ("http://id.example.org", "yukon", "YUKON_OIDC_URL must be an https"),
        ("https://id.example.org?realm=a", "yukon", "YUKON_OIDC_URL must be the provider's issuer"),
        ("https://id.example.org", "", "YUKON_OIDC_CLIENT_ID must be set"),
        ("", "yukon", "YUKON_OIDC_URL must be set"),
    ],
)
def test_a_bad_setting_is_refused_by_name(monkeypatch, url, client, cause):
    monkeypatch.setenv("YUKON_OIDC_URL", url)
    monkeypatch.setenv("YUKON_OIDC_CLIENT_ID", client)
    with pytest.raises(ImproperlyConfigured, match=cause):
        runpy.run_path(provider_settings.__file__)


@pytest.mark.parametrize("ending", ["", "/", "/.well-known/openid-configuration"])
def test_each_spelling_of_the_issuer_keeps_its_accounts(monkeypatch, ending):
    monkeypatch.setenv("YUKON_OIDC_URL", f"https://id.example.org/o/club{ending}")
    monkeypatch.setenv("YUKON_OIDC_CLIENT_ID", "yukon")
    read = runpy.run_path(provider_settings.__file__)
    assert read["YUKON_OIDC_URL"] == "https://id.example.org/o/club"
    assert read["YUKON_OIDC_NAME"] == "id.example.org"


def stored_in_sessions():
    return json.dumps([session.get_decoded() for session in Session.objects.all()])


def test_no_token_is_kept_in_a_session(browse, provider):
    ann = browse()
    ann.use_provider("7")
    assert "socialaccount_sociallogin" in stored_in_sessions()
    assert "token" not in stored_in_sessions()
    ann.allauth("POST", SIGNUP, {"username": "Ann"})
    ann.use_provider("7", "confirm")
    browse().use_provider("7")
    assert "token" not in stored_in_sessions()


def test_tokens_that_were_stored_are_forgotten_and_the_sign_up_goes_on(browse, provider):
    ann = browse()
    ann.use_provider("7")
    session = ann.session
    session["socialaccount_sociallogin"]["token"] = {"token": "a", "token_secret": "b"}
    session["socialaccount_sociallogin"]["state"]["id_token"] = "c"
    session.save()
    migration = import_module("accounts.migrations.0009_find_makers_and_forget_tokens")
    migration.forget_provider_tokens(apps, None)
    assert "token" not in stored_in_sessions()
    assert ann.allauth("POST", SIGNUP, {"username": "Ann"}).status_code == 200


@pytest.mark.parametrize("listed", [[], ["client_secret_basic", "client_secret_post"]])
@pytest.mark.parametrize("method", ["client_secret_basic", "client_secret_post"])
def test_the_secret_is_sent_as_the_client_is_registered(
    browse, provider, issuer, settings, method, listed
):
    registration = {
        "redirect_uris": ["http://localhost/_allauth/provider/callback"],
        "token_endpoint_auth_method": method,
    }
    client = requests.post(f"{issuer}/oauth2/clients", json=registration).json()
    [app] = settings.SOCIALACCOUNT_PROVIDERS["openid_connect"]["APPS"]
    app.update(client_id=client["client_id"], secret=client["client_secret"])
    discovered = {"token_endpoint_auth_methods_supported": listed}
    app["settings"]["openid_configuration_overrides"] = discovered
    assert browse().use_provider("7") is None
    app["secret"] = "wrong"
    assert browse().use_provider("7") == "unknown"


def test_a_client_id_with_a_colon_survives_the_basic_header(browse, provider, settings):
    [app] = settings.SOCIALACCOUNT_PROVIDERS["openid_connect"]["APPS"]
    app["client_id"] = "club:yukon"
    discovered = {"token_endpoint_auth_methods_supported": ["client_secret_basic"]}
    app["settings"]["openid_configuration_overrides"] = discovered
    assert browse().use_provider("7") is None


def is_confirmed(browser):
    return browser.get("/api/v1/me/ways-in").json()["confirmed"]


def test_without_an_auth_time_only_a_new_login_confirms(browse, provider, monkeypatch):
    decode = jwt.decode
    monkeypatch.setattr(jwt, "decode", lambda *a, **k: decode(*a, **k) | {"auth_time": None})
    ann = browse()
    ann.sign_up_by_provider("Ann")
    ann.let_login_age()
    assert ann.use_provider("subject-of-Ann", "confirm") == "not_asked"
    assert not is_confirmed(ann)
    ann.use_provider("subject-of-Ann")
    assert is_confirmed(ann)


def test_an_old_login_at_the_provider_logs_in_but_confirms_nothing(browse, provider, monkeypatch):
    monkeypatch.setattr(
        "oidc_provider_mock._storage.AuthorizationCode.get_auth_time",
        lambda _: int(time.time()) - 3600,
    )
    ann, later = browse(), browse()
    ann.sign_up_by_provider("Ann")
    assert is_confirmed(ann)
    assert later.use_provider("subject-of-Ann") is None
    assert not is_confirmed(later)
    assert later.use_provider("subject-of-Ann", "confirm") == "not_asked"
    assert not is_confirmed(later)
