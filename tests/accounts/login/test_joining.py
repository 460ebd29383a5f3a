"""YUKON_SIGNUP, on every way of making an account."""

import re
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from accounts.models import Invitation, User
from accounts.players import delete_user
from daily import moderation
from daily.leagues.models import League
from tests.daily.playing import league_of
from tests.support.admin import logged, words
from tests.support.api import PASSWORD, ApiClient
from tests.support.racing import race

LIST = "/admin/accounts/invitation/"


@pytest.fixture(autouse=True)
def _by_invitation(settings):
    settings.YUKON_SIGNUP = "invite"


def invitation(**fields):
    tomorrow = timezone.now() + timedelta(days=1)
    return Invitation.objects.create(**{"expires_at": tomorrow, "max_uses": 1} | fields)


def refusal(response):
    return response.status_code, response.json()["errors"][0]["code"]


def told(browser, code=""):
    return browser.get("/api/v1/entrance", {"invitation": code}).json()["refusal"]


def test_staffs_invitation_lets_in_as_many_as_it_says(browse, sign_up):
    code = invitation(max_uses=2).code
    assert refusal(sign_up(browse(), "Ann")) == (403, "invitation_needed")
    assert refusal(sign_up(browse(), "Ann", invitation="guess")) == (403, "invitation_invalid")
    assert sign_up(browse(), "Ann", invitation=code).status_code == 200
    assert refusal(sign_up(browse(), "ANN", invitation=code)) == (400, "username_taken")
    assert sign_up(browse(), "Bob", invitation=code).status_code == 200
    assert refusal(sign_up(browse(), "Cy", invitation=code)) == (403, "invitation_invalid")
    assert User.objects.count() == 2


def test_a_leagues_invitation_works_until_it_is_renewed(browse, sign_up):
    owner = ApiClient.logged_in("owner")
    league = owner.post_json("/api/v1/leagues", {"name": "Cousins"}).json()
    code = league["invite_code"]
    assert sign_up(browse(), "Ann", invitation=code).status_code == 200
    owner.post_json(f"/api/v1/leagues/{league['id']}/renew")
    assert refusal(sign_up(browse(), "Bob", invitation=code)) == (403, "invitation_invalid")


def test_a_league_that_is_full_or_all_banned_invites_nobody(browse, monkeypatch):
    owner = ApiClient.logged_in("owner")
    code = owner.post_json("/api/v1/leagues", {"name": "Cousins"}).json()["invite_code"]
    assert told(browse(), code) is None
    with monkeypatch.context() as patch:
        patch.setattr("daily.leagues.membership.MAX_MEMBERS", 1)
        assert told(browse(), code)
    User.objects.update(is_active=False)
    assert told(browse(), code)


def test_a_closed_site_takes_no_invitation(browse, way, sign_up, settings):
    settings.YUKON_SIGNUP = "closed"
    code = invitation().code
    assert refusal(sign_up(browse(), "Ann", invitation=code)) == (403, "signup_closed")
    if way == "provider":
        assert browse().use_provider("stranger") == "signup_closed"
    assert not User.objects.exists()
    assert (browse().me()["signup"], told(browse(), code)) == (
        "closed",
        "This site is not taking new players.",
    )
    assert browse().new_game()["status"] == "playing"


def test_an_open_site_neither_needs_nor_uses_an_invitation(browse, settings):
    settings.YUKON_SIGNUP = "open"
    assert browse().sign_up("Ann", invitation="stale").status_code == 200
    assert browse().sign_up("Bob", invitation=invitation().code).status_code == 200
    assert Invitation.objects.get().uses == 0


def test_a_stranger_learns_no_names(browse):
    ApiClient.logged_in("Ann")
    assert refusal(browse().sign_up("Ann")) == (403, "invitation_needed")


@pytest.mark.parametrize("code", ["", "\0", "é" * 300])
def test_the_page_is_told_why_not(browse, code):
    assert "Ask" in told(browse(), code)


def test_an_invitation_expires(browse):
    assert "expired" in told(browse(), invitation(expires_at=timezone.now()).code)


def test_a_passkey_uses_the_invitation_only_once_it_is_made(browse):
    code, slow = invitation().code, browse()
    slow.allauth("POST", "auth/webauthn/signup", {"username": "Ann", "invitation": code})
    assert browse().sign_up("Bob", invitation=code).status_code == 200
    assert refusal(slow.finish_sign_up()) == (403, "invitation_invalid")
    assert slow.me()["username"] is None


@pytest.mark.django_db(transaction=True)
def test_sign_ups_that_race_do_not_share_a_last_use(browse):
    code = invitation().code
    calls = [lambda n=n: browse().sign_up(f"racer{'abcd'[n]}", invitation=code) for n in range(4)]
    assert sorted(reply.status_code for reply in race(calls)) == [200, 403, 403, 403]
    assert User.objects.count() == 1


def test_staff_make_and_revoke_a_link(browse, moderator, settings):
    assert "less than or equal to 365" in moderator.press(
        LIST, "Make an invitation", name="Aunts", max_uses=5, days=366
    )
    page = moderator.press(LIST, "Make an invitation", name="<Aunts>", max_uses=5, days=2)
    code = re.search(r"http://testserver/signup\?invitation=(\w+)", page)[1]
    assert browse().sign_up("Ann", invitation=code).status_code == 200
    made = Invitation.objects.get()
    assert "<Aunts> Open 1 of 5" in words(moderator.open(LIST))
    settings.YUKON_SIGNUP = "closed"
    assert "no link works" in words(moderator.open(made))
    settings.YUKON_SIGNUP = "invite"

    assert code not in moderator.press(made, "Revoke")
    assert refusal(browse().sign_up("Bob", invitation=code)) == (403, "invitation_invalid")
    assert [text for _, text in logged(made)] == ["Made, for 5 accounts in 2 days.", "Revoked."]


@pytest.mark.parametrize("act", ["Ban", "Delete", "Renew the link"])
def test_staff_end_the_link_that_an_unwanted_player_knows(browse, owner, bob, act):
    ann = ApiClient.logged_in("ann")
    league_of(ann, bob)
    league = League.objects.get()
    subject = {"Ban": bob.player, "Delete": bob.user, "Renew the link": league}[act]
    assert told(browse(), league.invite_code) is None

    page = owner.press(subject, act, why="Rude")
    again = browse().sign_up("Bob2", invitation=league.invite_code)
    assert refusal(again) == (403, "invitation_invalid")
    new_code = ann.get(f"/api/v1/leagues/{league.pk}").json()["invite_code"]
    assert told(browse(), new_code) is None
    assert new_code not in page


def test_a_player_who_deletes_their_own_account_leaves_the_link_working(browse, bob):
    cy = ApiClient.logged_in("cy")
    league_of(cy, bob)
    code = League.objects.get().invite_code
    assert bob.post_json("/api/v1/me/delete", {"password": PASSWORD}).status_code == 204
    assert told(browse(), code) is None


@pytest.mark.parametrize(
    ("remove", "state"),
    [
        (delete_user, "Revoked"),
        (moderation.ban, "Suspended"),
        (lambda user: user.groups.clear(), "Suspended"),
        (lambda user: user.groups.get().permissions.clear(), "Suspended"),
    ],
)
def test_an_invitation_ends_with_its_makers_role(browse, moderator, owner, remove, state):
    moderator.press(LIST, "Make an invitation", name="Aunts", max_uses=5, days=2)
    code = Invitation.objects.get().code
    assert told(browse(), code) is None
    remove(moderator.user)
    assert refusal(browse().sign_up("Bob", invitation=code)) == (403, "invitation_invalid")
    assert f"Aunts {state}" in words(owner.open(LIST))


def test_a_moderator_reads_only_their_own_links(moderator, owner):
    for staff in (owner, moderator):
        staff.press(LIST, "Make an invitation", name="Aunts", max_uses=5, days=2)
    owners, moderators = Invitation.objects.order_by("pk")
    assert owners.code not in moderator.open(owners).text
    assert moderators.code in owner.open(moderators).text


def test_older_invitations_find_their_makers_in_the_log(moderator, owner):
    for staff in (owner, moderator):
        staff.press(LIST, "Make an invitation", name="Aunts", max_uses=5, days=2)
    Invitation.objects.update(made_by=None)
    delete_user(moderator.user)
    migration = import_module("accounts.migrations.0009_find_makers_and_forget_tokens")
    migration.find_makers_of_invitations(apps, None)
    found = Invitation.objects.order_by("pk").values_list("made_by", "is_revoked")
    assert list(found) == [(owner.user.pk, False), (None, True)]
