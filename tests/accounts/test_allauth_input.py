import json

import pytest

from accounts.login.urls import urlpatterns
from accounts.models import User
from tests.support.api import PASSWORD

pytestmark = pytest.mark.postgresql

FIELDS = ["username", "password", "email", "key", "primary", "current_password", "new_password"]
FIELDS += ["invitation", "name"]
ODD_VALUES = [
    None,
    7,
    True,
    ["a"],
    {"a": 1},
    "",
    "a\0",
    "\ud800",
    "z" * 13 + "-a",
    "é@é.é",
    "x" * 999,
]
BODIES = [b"", b"[]", b"null", b"{", b"\xff", b"[" * 5000, b'{"key": ' + b"9" * 5000 + b"}"]
BODIES += [json.dumps(dict.fromkeys(FIELDS, value)).encode() for value in ODD_VALUES]


def routes(patterns, prefix=""):
    for pattern in patterns:
        path = prefix + str(pattern.pattern)
        yield from (
            routes(pattern.url_patterns, path) if hasattr(pattern, "url_patterns") else [path]
        )


@pytest.mark.slow
@pytest.mark.parametrize("logged_in", [False, True])
def test_no_route_answers_odd_input_with_a_server_error(ann, visit, settings, logged_in):
    settings.YUKON_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS = False
    visitor = ann if logged_in else visit()
    visitor.defaults["HTTP_HOST"] = "localhost"  # where there are passkeys
    # Last, since it logs the visitor out.
    paths = sorted(routes(urlpatterns), key=lambda path: path.endswith("session"))
    assert "browser/v1/auth/signup" in paths

    for path in paths:
        calls = [("POST", body) for body in BODIES]
        calls += [(verb, BODIES[-2]) for verb in ("GET", "HEAD", "PUT", "PATCH", "DELETE")]
        for method, body in calls:
            status = visitor.send(method, f"/_allauth/{path}", body).status_code
            assert status < 500, (method, path, body[:80])
    assert User.objects.count() == 1


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"[]", "must be a JSON object"),
        (b"{", "not valid JSON"),
        ({"username": ["ann"], "password": "three red kings"}, "username must be a JSON string"),
        ({"username": "ann", "password": 12345678.9}, "password must be a JSON string"),
        ({"username": "a\0", "password": "three red kings"}, "NUL byte"),
        ({"username": "ann", "password": "three red \ud800"}, "lone surrogate"),
    ],
)
def test_a_malformed_sign_up_names_its_cause(visit, body, cause):
    response = visit().allauth("POST", "auth/signup", body)
    assert response.status_code == 400
    assert cause in response.json()["errors"][0]["message"]


@pytest.mark.parametrize("key", ["", "a", "-", "z" * 13 + "-a", "z" * 99 + "-a", "1-é", "a:b:c"])
def test_a_made_up_link_is_refused(ann, key):
    for route in ("auth/email/verify", "auth/password/reset"):
        assert ann.allauth("POST", route, {"key": key, "password": PASSWORD}).status_code == 400
