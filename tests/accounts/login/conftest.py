import importlib
import runpy
import time
from urllib.parse import parse_qsl, urlsplit

import pytest
import requests
from django.urls import clear_url_caches

from accounts.login import urls
from config import urls as config_urls
from config.settings import provider as provider_settings
from tests.accounts.conftest import Visitor
from tests.support.passkeys import Device
from tests.support.provider import running_provider

SIGNUP, PASSKEYS = "auth/webauthn/signup", "account/authenticators/webauthn"


class Browser(Visitor):
    """On localhost, with a device for passkeys."""

    def __init__(self):
        super().__init__(HTTP_HOST="localhost")
        self.device = Device()

    def sign_up_by_passkey(self, username, **fields):
        started = self.allauth("POST", SIGNUP, {"username": username, **fields})
        return self.finish_sign_up() if started.status_code == 401 else started

    def finish_sign_up(self):
        credential = self.device.create(self.allauth("GET", SIGNUP))
        return self.allauth("PUT", SIGNUP, {"credential": credential})

    def add_passkey(self, device=None, **fields):
        options = self.allauth("GET", f"{PASSKEYS}?passwordless")
        if options.status_code != 200:
            return options
        credential = (device or self.device).create(options)
        return self.allauth("POST", PASSKEYS, {"credential": credential, **fields})

    def use_passkey(self, route="login", device=None):
        route = f"auth/webauthn/{route}"
        credential = (device or self.device).sign(self.allauth("GET", route))
        return self.allauth("POST", route, {"credential": credential})

    def depart(self, purpose="login", back="/back"):
        return self.post_json("/api/v1/entrance/provider", {"purpose": purpose, "back": back})

    def answer_provider(self, purpose, **form):
        """Where the provider sends the browser once its form is sent."""
        url = self.depart(purpose).json()["url"]
        reply = requests.post(url, form, allow_redirects=False)
        assert reply.is_redirect, reply.text
        return reply.headers["Location"]

    def use_provider(self, subject, purpose="login"):
        """Goes there and back. Returns the error that the page is told of, if any."""
        back = urlsplit(self.get(self.answer_provider(purpose, sub=subject))["Location"])
        assert back.path == "/back"
        return dict(parse_qsl(back.query)).get("error")

    def sign_up_by_provider(self, username, **fields):
        self.use_provider(f"subject-of-{username}")
        return self.allauth("POST", "auth/provider/signup", {"username": username, **fields})

    def ways(self):
        return self.get("/api/v1/me/ways-in").json()["ways"]

    def remove(self, kind):
        way = next(way for way in self.ways() if way["kind"] == kind)
        return self.send("DELETE", f"/api/v1/me/ways-in/{way['id']}")

    def let_login_age(self):
        session = self.session
        session["logged_in_at"] = time.time() - 301
        session.save()


@pytest.fixture
def browse(db):
    return Browser


@pytest.fixture(scope="module")
def issuer():
    with running_provider() as url:
        yield url


@pytest.fixture
def name_provider(settings, monkeypatch):
    """Sets the site's provider, as the environment would."""

    def reload_urls():
        importlib.reload(urls)
        importlib.reload(config_urls)
        clear_url_caches()

    def name(url):
        variables = {"URL": url, "NAME": "Club ID", "CLIENT_ID": "yukon", "CLIENT_SECRET": "s3"}
        for suffix, value in variables.items():
            monkeypatch.setenv(f"YUKON_OIDC_{suffix}", value)
        read = runpy.run_path(provider_settings.__file__)
        for setting in ("YUKON_OIDC_URL", "YUKON_OIDC_NAME", "SOCIALACCOUNT_PROVIDERS"):
            setattr(settings, setting, read[setting])
        reload_urls()

    yield name
    settings.YUKON_OIDC_URL = ""
    reload_urls()


@pytest.fixture
def provider(name_provider, issuer):
    """Sets what the provider says of a subject."""
    name_provider(issuer)
    return lambda subject, **claims: requests.put(
        f"{issuer}/users/{subject}", json=claims
    ).raise_for_status()


@pytest.fixture(params=["password", "passkey", "provider"])
def way(request):
    if request.param == "provider":
        request.getfixturevalue("provider")
    return request.param


@pytest.fixture
def sign_up(way):
    """Signs a browser up, in each of the ways in turn."""
    return {
        "password": Browser.sign_up,
        "passkey": Browser.sign_up_by_passkey,
        "provider": Browser.sign_up_by_provider,
    }[way]
