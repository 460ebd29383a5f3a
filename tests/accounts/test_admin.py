import pytest
from allauth.socialaccount.models import SocialAccount

from accounts.lockout import FAILURES_FROM_ONE_NETWORK
from accounts.models import User
from tests.support.admin import Staff, logged, words
from tests.support.api import PASSWORD

ACCOUNTS = "/admin/accounts/user/"


LOCKED = "Too many wrong passwords for this name. Try again in 15 minutes."


def log_in(username, password=PASSWORD):
    return words(Staff().submit("/admin/login/?next=/admin/", username=username, password=password))


@pytest.mark.parametrize("door", ["admin", "site"])
def test_wrong_passwords_at_either_door_lock_both(owner, visit, door):
    assert "The next seven days" in log_in("olive")
    for _ in range(FAILURES_FROM_ONE_NETWORK):
        (log_in if door == "admin" else visit().log_in)("olive", "guess")
    assert LOCKED in log_in("olive")
    assert visit().log_in("olive").json()["errors"][0]["message"] == LOCKED


def test_the_admins_login_leads_to_the_other_ways_in(visit):
    assert 'href="/login?next=/admin/"' in visit().get("/admin/login/").text


def test_a_role_opens_the_admin_and_taking_it_away_closes_it(owner, bob):
    role = owner.open(bob.user).context["form"].fields["groups"].queryset.last()
    owner.submit(bob.user, groups=[role.pk], why="Volunteered")
    assert bob.get("/admin/daily/entry/").status_code == 200
    owner.submit(bob.user)
    assert bob.get("/admin/").status_code == 302
    assert logged(bob.user) == [
        ("olive", "Roles: Moderators. Why: Volunteered"),
        ("olive", "Roles: none."),
    ]


def test_the_last_administrator_cannot_step_down(owner):
    assert "someone else an administrator first" in words(owner.submit(owner.user))
    assert User.objects.get().is_superuser


def test_an_account_is_added_under_the_sites_rules_for_names(owner):
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    assert "is taken" in words(owner.submit(ACCOUNTS + "add/", username="0live", **passwords))
    assert "Roles" in words(owner.submit(ACCOUNTS + "add/", username="pat", **passwords))
    assert User.objects.get(username="pat").check_password(PASSWORD)


def test_an_administrator_sets_a_forgotten_password(owner, bob, visit):
    new = "northern-lights-7"
    owner.press(bob.user, "Set a password", password1=new, password2=new)
    assert visit().log_in("bob", new).status_code == 200


def test_a_set_password_lifts_the_lock_and_is_the_only_way_in(owner, bob, visit):
    SocialAccount.objects.create(user=bob.user, provider="https://id.example.org", uid="intruder")
    for _ in range(5):
        visit().log_in("bob", "wrong")
    new = "northern-lights-7"
    owner.press(bob.user, "Set a password", password1=new, password2=new)
    assert visit().log_in("bob", new).status_code == 200
    assert not SocialAccount.objects.exists()


def test_a_new_password_is_checked_and_asked_for_in_our_own_words(owner, bob):
    page = owner.press(bob.user, "Set a password", password1="password", password2="passwort")
    assert "too common" in page
    assert "The two passwords differ." in page
    assert "LDAP" not in page


def test_an_administrator_who_sets_their_own_password_stays_logged_in(owner):
    new = "northern-lights-7"
    page = owner.press(owner.user, "Set a password", password1=new, password2=new)
    assert "Set a password. Their own" in page


def test_an_account_is_deleted_with_its_games_but_not_by_its_owner(owner, bob):
    assert bob.post_json("/api/v1/daily/today/kings/play").status_code == 201
    assert "Another administrator" in owner.press(owner.user, "Delete")
    owner.press(bob.user, "Delete")
    assert owner.listed(ACCOUNTS) == [owner.user]
