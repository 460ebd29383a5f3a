from datetime import timedelta
from importlib import import_module

import pytest
import time_machine
from allauth.account.models import EmailAddress
from django.apps import apps
from django.core.cache import cache
from django.core.management import call_command
from django.utils import timezone

from accounts.models import User
from tests.support.api import PASSWORD

pytestmark = pytest.mark.postgresql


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


def test_reading_a_link_names_the_account_and_verifies_nothing(ann, visit, mailed_key):
    add(ann, "ann@example.org")
    scanner = visit(HTTP_X_EMAIL_VERIFICATION_KEY=mailed_key("/account/verify"))
    data = scanner.allauth("GET", "auth/email/verify").json()["data"]
    assert (data["email"], data["user"]["username"]) == ("ann@example.org", "Ann")
    assert addresses(ann) == {"ann@example.org": False}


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


def reset_links_to(email, visitor, mailoutbox):
    mailoutbox.clear()
    reply = visitor.allauth("POST", "auth/password/request", {"email": email})
    assert reply.json() == {"status": 200}
    return len(mailoutbox)


def test_a_reset_link_goes_only_to_a_verified_address(visit, verify, mailoutbox):
    bea, stranger = visit(), visit()
    bea.sign_up("Bea", email="mistyped@example.org")
    assert reset_links_to("mistyped@example.org", stranger, mailoutbox) == 0

    add(bea, "bea@example.org")
    verify(bea)
    add(bea, "pending@example.org")
    assert reset_links_to("pending@example.org", stranger, mailoutbox) == 0
    assert reset_links_to("Bea@example.org", stranger, mailoutbox) == 1


def test_createsuperusers_address_shows_and_resets_the_password(visit, mailoutbox, mailed_key):
    for name in ("olive", "second"):
        call_command("createsuperuser", "--no-input", username=name, email="Olive@example.org")
    olive = visit()
    assert reset_links_to("olive@example.org", olive, mailoutbox) == 1
    reset = {"key": mailed_key("/account/reset"), "password": PASSWORD}
    olive.allauth("POST", "auth/password/reset", reset)
    assert olive.log_in("olive").status_code == 200
    assert addresses(olive) == {"olive@example.org": True}


def test_administrators_stored_without_a_listed_address_get_it(db):
    emails = {
        "root": "Root@a.org",
        "asked": "asked@a.org",
        "twin": "root@a.org",
        "ann": "ann@a.org",
    }
    for name, email in {**emails, "promoted": "typo@a.org"}.items():
        User.objects.create_user(name, email)
    User.objects.exclude(username="ann").update(is_superuser=True)
    # allauth lists an address like this on a request for a reset link, and like that at sign-up.
    EmailAddress.objects.create(user=User.objects.get(username="asked"), email="asked@a.org")
    promoted = User.objects.get(username="promoted")
    EmailAddress.objects.create(user=promoted, email="typo@a.org", primary=True)

    import_module("accounts.migrations.0004_list_stored_addresses").list_addresses(apps, None)
    assert set(EmailAddress.objects.values_list("user__username", "email", "verified")) == {
        ("root", "root@a.org", True),
        ("asked", "asked@a.org", True),
        ("twin", "root@a.org", False),
        ("ann", "ann@a.org", False),
        ("promoted", "typo@a.org", False),
    }
