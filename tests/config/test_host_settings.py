"""The settings that name other servers, read without starting a process for each."""

import runpy
import sqlite3
import traceback

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import EmailMessage
from django.core.management import CommandError

from config.ops.database import migrate_if_needed
from config.settings import environment, mail, site, storage, web

SECRET = "hunter"


@pytest.fixture
def read(monkeypatch):
    def read(module, **variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(module.__file__)

    monkeypatch.setattr(web, "YUKON_URL", "https://cards.example.org")
    return read


@pytest.mark.parametrize(
    ("module", "name", "value"),
    [
        (web, "YUKON_URL", "https://example.org/yukon"),
        (web, "YUKON_URL", "https://example.org?yukon"),
        (web, "YUKON_URL", "https://example.org:port"),
        (web, "YUKON_URL", "https://[example.org"),
        (web, "YUKON_URL", "https://my_cards.example.org"),
        (web, "YUKON_URL", "https://*.example.org"),
        (site, "YUKON_PUSH_HOSTS", "https://push.example.org"),
        (site, "YUKON_PUSH_HOSTS", "*"),
        (site, "YUKON_CHAT_HOSTS", "*"),
        (web, "YUKON_COOKIE_NAME", "two words"),
        (web, "YUKON_COOKIE_NAME", "csrftoken"),
        (web, "YUKON_COOKIE_NAME", "path"),
        (storage, "DATABASE_URL", f"postgres://yukon:{SECRET}/2@localhost/yukon"),
        (storage, "DATABASE_URL", f"postgres://yukon:{SECRET}?2@localhost/yukon"),
        (storage, "DATABASE_URL", f"postgres://yukon:2/{SECRET}@localhost/yukon"),
        (storage, "REDIS_URL", f"redis://:{SECRET}/2@localhost"),
        (storage, "REDIS_URL", f"redis://:2/{SECRET}@localhost"),
        (storage, "REDIS_URL", "localhost:6379"),
        (mail, "EMAIL_URL", f"smtp://yukon:{SECRET}/2@localhost"),
        (mail, "EMAIL_URL", "mail.example.org"),
        (mail, "EMAIL_URL", "smtp://"),
        # django-environ takes this for STARTTLS, and everyone else for TLS from the start.
        (mail, "EMAIL_URL", "smtps://mail.example.org"),
        (mail, "YUKON_FROM_EMAIL", "Yukon, at home <yukon@example.org>"),
        (mail, "YUKON_FROM_EMAIL", "a@example.org, b@example.org"),
        (mail, "YUKON_FROM_EMAIL", "Yukon: cards <yukon@example.org>"),
        (mail, "YUKON_FROM_EMAIL", "Yukon\nBcc: <yukon@example.org>"),
        (mail, "YUKON_FROM_EMAIL", "The Yukon site"),
        (mail, "YUKON_FROM_EMAIL", "yukon@"),
    ],
)
def test_a_bad_value_is_refused_by_name_and_no_password_is_shown(read, module, name, value):
    with pytest.raises(ImproperlyConfigured, match=f"^{name} must") as refusal:
        read(module, **{name: value})
    assert SECRET not in "".join(traceback.format_exception(refusal.value))


@pytest.mark.parametrize(("written", "meant"), [("a%2Fb", "a/b"), ("a#b", "a#b"), ("a@b", "a@b")])
def test_a_database_password_may_hold_punctuation(read, written, meant):
    given = read(storage, DATABASE_URL=f"postgres://yukon:{written}@localhost/yukon")
    assert given["DATABASES"]["default"]["PASSWORD"] == meant


@pytest.mark.parametrize(
    "sender",
    ['"Yukon, at home" <a@example.org>', "J. Müller <a@example.org>", "a@example.org", "yukon"],
)
def test_a_sender_may_take_any_usual_form(read, sender):
    assert read(mail, YUKON_FROM_EMAIL=sender)["DEFAULT_FROM_EMAIL"] == sender
    assert EmailMessage(from_email=sender).message()["From"]


@pytest.mark.parametrize(
    ("url", "meaning"),
    [
        ("smtp://Mail", ("mail", 25, "", "", False, False)),
        ("SMTP+SSL://[::1]/", ("::1", 465, "", "", False, True)),
        ("smtp+tls://me%40a.org:p%2Fw+1@mail", ("mail", 587, "me@a.org", "p/w+1", True, False)),
        ("smtp+tls://me@a.org:007@mail:2525", ("mail", 2525, "me@a.org", "007", True, False)),
        ("smtp+tls://mail?email_use_tls=0&email_use_ssl=1", ("mail", 587, "", "", True, False)),
    ],
)
def test_a_mail_servers_url_means_what_it_did_in_the_first_release(read, url, meaning):
    given = read(mail, EMAIL_URL=url)
    names = ("HOST", "PORT", "HOST_USER", "HOST_PASSWORD", "USE_TLS", "USE_SSL")
    assert tuple(given[f"EMAIL_{name}"] for name in names) == meaning
    assert "smtp" in given["EMAIL_BACKEND"]


@pytest.mark.parametrize(
    ("url", "debug", "sends", "prints"),
    [
        ("", False, False, False),
        ("", True, False, True),
        ("consolemail://", False, False, True),
        ("smtp://mail", True, True, False),
    ],
)
def test_mail_is_printed_only_when_asked(read, monkeypatch, url, debug, sends, prints):
    monkeypatch.setattr(site, "DEBUG", debug)
    given = read(mail, EMAIL_URL=url)
    assert (given["YUKON_SENDS_MAIL"], given["YUKON_PRINTS_MAIL"]) == (sends, prints)


def test_real_mail_needs_a_fixed_address_for_its_links(read, monkeypatch):
    monkeypatch.setattr(web, "YUKON_URL", "")
    with pytest.raises(ImproperlyConfigured, match="needs YUKON_URL"):
        read(mail, EMAIL_URL="smtp://mail.example.org")


def test_an_old_zone_name_that_the_machine_lacks_gives_way_to_todays(read, monkeypatch, tmp_path):
    machine = tmp_path / "zoneinfo"
    (machine / "Asia").mkdir(parents=True)
    (machine / "Asia" / "Kolkata").touch()
    monkeypatch.setattr(environment, "MACHINE_ZONES", machine)
    assert read(site, YUKON_TIME_ZONE="Asia/Calcutta")["TIME_ZONE"] == "Asia/Kolkata"
    with pytest.raises(ImproperlyConfigured, match="Update the machine's tzdata"):
        read(site, YUKON_TIME_ZONE="Asia/Tokyo")


def test_an_old_sqlite_stops_the_start(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(CommandError, match=r"SQLite 3\.35 or newer.*DATABASE_URL"):
        migrate_if_needed()
