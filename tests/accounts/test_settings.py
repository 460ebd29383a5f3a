import runpy

import pytest
from django.core.exceptions import ImproperlyConfigured

from config.settings import accounts, site, web


@pytest.fixture
def read_settings(monkeypatch):
    def read(email_url="", site_url="https://cards.example.org", rate_limits=True):
        monkeypatch.setenv("EMAIL_URL", email_url)
        monkeypatch.setattr(web, "YUKON_URL", site_url)
        monkeypatch.setattr(site, "YUKON_RATE_LIMITS", rate_limits)
        return runpy.run_path(accounts.__file__)

    return read


def test_mail_goes_to_the_console_until_a_server_is_named(read_settings):
    without = read_settings()
    assert "console" in without["EMAIL_BACKEND"]
    assert not without["YUKON_SENDS_MAIL"]

    given = read_settings("smtp+tls://me%40example.org:p%2Fw@mail.example.org")
    assert "smtp" in given["EMAIL_BACKEND"]
    assert (given["EMAIL_HOST_USER"], given["EMAIL_HOST_PASSWORD"]) == ("me@example.org", "p/w")
    assert (given["EMAIL_PORT"], given["EMAIL_USE_TLS"]) == (587, True)


@pytest.mark.parametrize("url", ["mail.example.org", "http://example.org", "smtp://example.org:x"])
def test_a_malformed_mail_server_is_refused_by_name(read_settings, url):
    with pytest.raises(ImproperlyConfigured, match="EMAIL_URL must be like"):
        read_settings(url)


def test_real_mail_needs_a_fixed_address_for_its_links(read_settings):
    with pytest.raises(ImproperlyConfigured, match="needs YUKON_URL"):
        read_settings("smtp://mail.example.org", site_url="")


@pytest.mark.parametrize(("rate_limits", "last_status"), [(True, 429), (False, 400)])
def test_a_classroom_fits_the_sign_up_limit_and_the_switch_lifts_it(
    read_settings, visit, settings, rate_limits, last_status
):
    settings.ACCOUNT_RATE_LIMITS = read_settings(rate_limits=rate_limits)["ACCOUNT_RATE_LIMITS"]
    statuses = [
        visit(HTTP_X_FORWARDED_FOR=f"192.0.2.{n}").allauth("POST", "auth/signup").status_code
        for n in range(151)
    ]
    assert statuses == [400] * 150 + [last_status]
