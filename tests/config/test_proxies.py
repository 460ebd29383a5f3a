"""Requests as they arrive through a proxy, set up rightly or wrongly."""

import runpy

import pytest

from config.base import middleware
from config.settings import web
from tests.support.api import ApiClient

SITE = "https://cards.example.org"


@pytest.fixture
def logged(caplog, db):
    middleware.quiet_until.clear()
    return lambda: [record.getMessage() for record in caplog.records]


@pytest.fixture
def public_site(request, settings, monkeypatch):
    monkeypatch.setenv("YUKON_URL", getattr(request, "param", SITE))
    for name, value in runpy.run_path(web.__file__).items():
        if name.startswith(("SECURE_", "CSRF_", "ALLOWED_HOSTS", "YUKON_URL")):
            setattr(settings, name, value)


def browser(**headers):
    return ApiClient(headers={"host": "cards.example.org", **headers})


@pytest.mark.parametrize("path", ["/healthz", "/livez", "/metrics"])
@pytest.mark.parametrize("host", ["10.0.0.7:8000", "yukon_web_1:8000"])
def test_a_monitor_may_send_any_host(public_site, settings, logged, path, host):
    settings.YUKON_METRICS_TOKEN, settings.YUKON_PROXY_COUNT = "token", 1
    assert browser(host=host, authorization="Bearer token").get(path).status_code == 200
    assert logged() == []


def test_a_player_may_not_and_the_log_names_the_setting_once(public_site, logged):
    for _ in range(2):
        assert browser(host="other.example.org").get("/api/v1/me").status_code == 400
    [line] = logged()
    assert "'other.example.org'" in line
    assert "YUKON_URL" in line


@pytest.mark.parametrize(
    ("header", "address"),
    [
        ("192.0.2.1", "192.0.2.1"),
        ("198.51.100.9, 192.0.2.1:4711", "192.0.2.1"),
        ("2001:db8::1", "2001:db8::1"),
        ("[2001:db8::1]", "2001:db8::1"),
        ("[2001:db8::1]:4711", "2001:db8::1"),
        ("::ffff:192.0.2.1", "192.0.2.1"),
    ],
)
def test_a_forwarded_address_may_have_a_port(settings, logged, header, address):
    settings.YUKON_PROXY_COUNT = 1
    request = browser(x_forwarded_for=header).get("/api/v1/me").wsgi_request
    assert (request.META["REMOTE_ADDR"], logged()) == (address, [])


@pytest.mark.parametrize(
    ("count", "header"), [(0, "192.0.2.1"), (2, "192.0.2.1"), (1, ""), (1, "unknown")]
)
def test_a_proxy_count_that_does_not_fit_is_named(settings, logged, count, header):
    settings.YUKON_PROXY_COUNT = count
    request = browser(x_forwarded_for=header).get("/api/v1/me").wsgi_request
    assert request.META["REMOTE_ADDR"] == "127.0.0.1"
    [line] = logged()
    assert "YUKON_PROXY_COUNT" in line


@pytest.mark.parametrize("path", ["/api/v1/games", "/_allauth/browser/v1/auth/signup"])
def test_tls_without_a_public_address_names_the_setting(logged, path):
    reply = browser(origin=SITE).post_json(path)
    assert (reply.status_code, reply.json()["code"]) == (403, "csrf_failed")
    assert "YUKON_URL" in reply.json()["detail"]
    [line] = logged()
    assert SITE in line
    assert "YUKON_URL" in line


def test_a_form_without_an_origin_names_the_referrer_policy(logged):
    assert browser(origin="null").post("/admin/login/").status_code == 403
    [line] = logged()
    assert "Referrer-Policy" in line


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"x_forwarded_for": "192.0.2.1"}, 400),
        ({"sec_fetch_mode": "navigate"}, 400),
        ({"sec_fetch_mode": "navigate", "x_forwarded_proto": "http"}, 400),
        ({}, 301),
    ],
)
def test_a_proxy_that_hides_tls_is_named_and_starts_no_loop(public_site, logged, headers, status):
    assert browser(**headers).get("/admin/login/").status_code == status
    assert "X-Forwarded-Proto" in logged()[-1]


def test_a_proxy_that_is_set_up_rightly_logs_nothing(public_site, settings, logged):
    settings.YUKON_PROXY_COUNT = 1
    proxied = {"x_forwarded_for": "192.0.2.1", "origin": SITE}
    assert browser(x_forwarded_proto="http", **proxied).get("/")["Location"] == f"{SITE}/"
    browser(x_forwarded_proto="https", sec_fetch_mode="cors", **proxied).new_game()
    assert logged() == []


def test_ipv4_keeps_its_form_on_a_socket_that_takes_ipv6_too(db):
    request = browser().get("/api/v1/me", REMOTE_ADDR="::ffff:192.0.2.1").wsgi_request
    assert request.META["REMOTE_ADDR"] == "192.0.2.1"


def test_hsts_binds_this_host_alone(public_site, db):
    reply = browser(x_forwarded_proto="https").get("/api/v1/me")
    assert reply["Strict-Transport-Security"] == "max-age=31536000"


@pytest.mark.parametrize(
    ("public_site", "host"),
    [
        ("https://Bücher.example", "xn--bcher-kva.example"),
        ("https://straße.example:8443", "xn--strae-oqa.example:8443"),
        ("https://[2001:DB8:0::1]:8443/", "[2001:db8::1]:8443"),
        ("HTTPS://Cards.example.org.:443", "cards.example.org"),
    ],
    indirect=["public_site"],
)
def test_the_public_address_is_spelled_as_browsers_send_it(public_site, settings, logged, host):
    browser(host=host, origin=f"https://{host}", x_forwarded_proto="https").new_game()
    assert (settings.YUKON_URL, logged()) == (f"https://{host}", [])
