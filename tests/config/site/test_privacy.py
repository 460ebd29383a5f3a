"""The default privacy page stays true as tables are added."""

import re
from datetime import timedelta
from pathlib import Path

from django.apps import apps
from django.utils import timezone

from accounts.models import LoginFailure, Player, User
from accounts.tasks import prune_logins
from tests.support.admin import words

NOTES = re.findall(r"\{# (.*) #\}", Path("config/templates/privacy.md").read_text())
NAMED = {label for note in NOTES for label in note.split() if "." in label}


def leads_to_a_person(model, seen=()):
    related = {field.related_model for field in model._meta.fields} - {None, model, *seen}
    return model in (Player, User) or any(
        leads_to_a_person(each, (*seen, model)) for each in related
    )


def test_every_table_is_described_or_declared_impersonal():
    assert {model._meta.label_lower for model in apps.get_models()} == NAMED


def test_no_table_that_leads_to_a_person_is_declared_impersonal():
    declared = [note.split()[1:] for note in NOTES if note.startswith("impersonal:")]
    models = [apps.get_model(label) for labels in declared for label in labels]
    assert leads_to_a_person(apps.get_model("games.logpart"))
    assert list(filter(leads_to_a_person, models)) == []


def test_it_states_the_periods_and_follows_the_settings(guest, settings):
    page = words(guest.get("/privacy"))
    assert "are erased 90 days after their last move" in page
    assert not re.search(r"\D days", page)
    assert "is written there instead" in page
    settings.YUKON_PRINTS_MAIL = False
    assert "is written there instead" not in words(guest.get("/privacy"))
    settings.YUKON_SENDS_MAIL = True
    settings.YUKON_OIDC_URL, settings.YUKON_OIDC_NAME = "https://id.example.org", "Club ID"
    page = words(guest.get("/privacy"))
    assert "mail provider" in page
    assert "If you log in through Club ID" in page


def test_a_wrong_password_is_forgotten_though_no_other_follows(db):
    LoginFailure.objects.create(at=timezone.now() - timedelta(minutes=16))
    recent = LoginFailure.objects.create()
    prune_logins()
    assert list(LoginFailure.objects.all()) == [recent]
