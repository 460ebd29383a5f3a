import socket
from datetime import timedelta

import pytest
import time_machine
from django.core.cache import cache
from django.utils import timezone

from tests.support.api import PASSWORD


@pytest.fixture
def verify(mailed_key):
    return lambda visitor: visitor.allauth(
        "POST", "auth/email/verify", {"key": mailed_key("/account/verify")}
    )


@pytest.fixture
def mail_server_down(settings):
    with socket.socket() as never_listening:
        never_listening.bind(("127.0.0.1", 0))
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = never_listening.getsockname()
        settings.EMAIL_TIMEOUT = 1
        yield


def addresses(visitor):
    listed = visitor.allauth("GET", "account/email").json()["data"]
    return {address["email"]: address["verified"] for address in listed}


def add(visitor, email):
    return visitor.allauth("POST", "account/email", {"email": email})


def test_an_email_given_at_sign_up_is_verified_by_its_link(visit, verify, mailoutbox):
    bea = visit()
    bea.sign_up("Bea", email="Bea@example.org")
    assert addresses(bea) == {"bea@example.org": False}
    assert mailoutbox[0].subject == "Verify your email for Yukon"

    elsewhere = visit()
    verify(elsewhere)
    assert addresses(bea) == {"bea@example.org": True}
    assert elsewhere.me()["username"] is None


def test_a_new_address_replaces_the_old_only_once_verified(ann, verify):
    add(ann, "old@example.org")
    verify(ann)
    add(ann, "new@example.org")
    assert addresses(ann) == {"old@example.org": True, "new@example.org": False}
    verify(ann)
    assert addresses(ann) == {"new@example.org": True}


def test_an_address_belongs_to_whoever_verifies_it(ann, visit, verify, mailed_key):
    add(ann, "bea@example.org")
    squatters_key = mailed_key("/account/verify")
    bea = visit()
    cache.clear()  # One message a minute goes to an address.
    assert bea.sign_up("Bea", email="bea@example.org").status_code == 200
    verify(bea)

    assert ann.allauth("POST", "auth/email/verify", {"key": squatters_key}).status_code == 400
    assert addresses(bea) == {"bea@example.org": True}
    assert addresses(ann) == {"bea@example.org": False}


def test_an_old_login_must_give_the_password_to_change_the_email(ann):
    with time_machine.travel(timezone.now() + timedelta(minutes=6)):
        assert add(ann, "ann@example.org").status_code == 401
        ann.allauth("POST", "auth/reauthenticate", {"password": PASSWORD})
        assert add(ann, "ann@example.org").status_code == 200


def test_a_sign_up_stands_when_the_mail_server_is_down(visit, mail_server_down):
    bea = visit()
    assert bea.sign_up("Bea", email="bea@example.org").status_code == 200
    assert addresses(bea) == {"bea@example.org": False}

    reset = bea.allauth("POST", "auth/password/request", {"email": "bea@example.org"})
    assert (reset.status_code, reset.json()["errors"][0]["code"]) == (503, "mail_failed")
