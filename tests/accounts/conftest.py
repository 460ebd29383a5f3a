import re
from urllib.parse import unquote

import pytest

from tests.support.api import PASSWORD, ApiClient


class Visitor(ApiClient):
    """One browser, with its own cookies, that goes through allauth's routes."""

    def allauth(self, method, route, body=None):
        return self.send(method, f"/_allauth/browser/v1/{route}", body)

    def me(self):
        return self.get("/api/v1/me").json()

    def sign_up(self, username, **fields):
        body = {"username": username, "password": PASSWORD, **fields}
        return self.allauth("POST", "auth/signup", body)

    def log_in(self, username, password=PASSWORD):
        return self.allauth("POST", "auth/login", {"username": username, "password": password})


@pytest.fixture
def visit(db):
    """Opens another browser at an address, with any further request variables."""
    return lambda address="127.0.0.1", **meta: Visitor(REMOTE_ADDR=address, **meta)


@pytest.fixture
def ann(visit):
    """The browser of Ann, who has just signed up without an email."""
    visitor = visit()
    assert visitor.sign_up("Ann").status_code == 200
    return visitor


@pytest.fixture
def mailed_key(mailoutbox):
    """The key in the latest message's link to a page."""
    return lambda page: unquote(re.search(rf"{page}\?key=(\S+)", mailoutbox[-1].body)[1])


@pytest.fixture
def verify(mailed_key):
    """Opens the latest message's verification link in a browser."""
    return lambda visitor: visitor.allauth(
        "POST", "auth/email/verify", {"key": mailed_key("/account/verify")}
    )
