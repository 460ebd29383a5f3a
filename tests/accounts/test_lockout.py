from datetime import timedelta

import pytest
import time_machine
from django.core.cache import cache
from django.utils import timezone

from accounts.models import LoginFailure, User
from tests.support.api import PASSWORD

pytestmark = pytest.mark.postgresql

LOCKED = "too_many_login_attempts"


def code(response):
    return response.json()["errors"][0]["code"] if response.status_code != 200 else "ok"


def fail(visitor, times, name="Ann"):
    for _ in range(times):
        assert code(visitor.log_in(name, "wrong")) == "username_password_mismatch"


def lock_everywhere(visit):
    for number in range(5):
        fail(visit(f"192.0.2.{number}"), 5)


def log_out(visitor):
    visitor.allauth("DELETE", "auth/session")
    assert visitor.me()["username"] is None


def log_in_to_admin(visitor, password):
    token = visitor.cookies["csrftoken"].value
    form = {"username": "Ann", "password": password, "csrfmiddlewaretoken": token}
    return visitor.post("/admin/login/", form)


def test_five_failures_lock_out_even_the_right_password(ann, visit):
    guesser = visit()
    fail(guesser, 5)
    assert code(guesser.log_in("Ann")) == LOCKED
    assert guesser.me()["username"] is None


def test_another_case_a_forged_header_and_new_cookies_do_not_dodge_it(ann, visit):
    for number, name in enumerate(["ann", "ANN", "aNn", "ａｎｎ", " Ann "]):
        visit(HTTP_X_FORWARDED_FOR=f"192.0.2.{number}").log_in(name, "wrong")
    assert code(visit(HTTP_X_FORWARDED_FOR="192.0.2.99").log_in("anN")) == LOCKED


def test_it_holds_when_the_cache_is_lost_and_with_rate_limits_off(ann, visit, settings):
    settings.YUKON_RATE_LIMITS = False
    fail(visit(), 5)
    cache.clear()
    assert code(visit().log_in("Ann")) == LOCKED


def test_an_unknown_name_locks_like_a_real_one(visit):
    fail(visit(), 5, "nobody")
    assert code(visit().log_in("nobody")) == LOCKED


def test_one_guesser_locks_out_neither_the_player_elsewhere_nor_a_classmate(ann, visit):
    visit().sign_up("Bea")
    guesser = visit("192.0.2.1")
    fail(guesser, 5)
    for _ in range(30):
        guesser.log_in("Ann", "wrong")

    assert code(visit("192.0.2.2").log_in("Ann")) == "ok"
    assert code(guesser.log_in("Ann")) == LOCKED
    assert code(guesser.log_in("Bea")) == "ok"


def test_guesses_from_many_addresses_lock_the_name_everywhere(ann, visit):
    lock_everywhere(visit)
    assert code(visit("192.0.2.99").log_in("Ann")) == LOCKED


def test_the_lock_lifts_after_fifteen_minutes_and_old_failures_are_dropped(ann, visit):
    fail(visit(), 5)
    with time_machine.travel(timezone.now() + timedelta(minutes=14)):
        assert code(visit().log_in("Ann")) == LOCKED
    with time_machine.travel(timezone.now() + timedelta(minutes=16)):
        fail(visit(), 1, "nobody")
        assert LoginFailure.objects.count() == 1
        assert code(visit().log_in("Ann")) == "ok"


def test_a_login_clears_the_count(ann, visit):
    for _ in range(2):
        fail(visit(), 4)
        assert code(visit().log_in("ANN")) == "ok"


@pytest.mark.parametrize("is_own_browser", [False, True])
def test_a_password_reset_lifts_the_lock(is_own_browser, ann, visit, verify, mailed_key):
    ann.allauth("POST", "account/email", {"email": "ann@example.org"})
    verify(ann)
    log_out(ann)
    forgetful = ann if is_own_browser else visit()
    fail(forgetful, 5)
    forgetful.allauth("POST", "auth/password/request", {"email": "ann@example.org"})
    reset = {"key": mailed_key("/account/reset"), "password": "four black aces"}
    forgetful.allauth("POST", "auth/password/reset", reset)
    assert code(forgetful.log_in("Ann", "four black aces")) == "ok"


@pytest.mark.parametrize(("failures", "status"), [(4, 302), (5, 200)])
def test_the_admin_login_shares_the_lock(ann, visit, failures, status):
    User.objects.update(is_staff=True)
    guesser = visit()
    fail(guesser, 2)
    for _ in range(failures - 2):
        log_in_to_admin(guesser, "wrong")

    response = log_in_to_admin(guesser, PASSWORD)
    assert response.status_code == status
    assert ("Too many wrong passwords" in response.text) == (status == 200)


def test_a_banned_player_is_logged_out_and_told_only_after_the_right_password(ann, visit):
    User.objects.update(is_active=False)
    assert ann.me()["username"] is None
    fail(visit(), 1)
    assert code(visit().log_in("Ann")) == "account_inactive"


@pytest.mark.parametrize("address", ["ann@example.org", f"{'a' * 60}@example.org"])
def test_logging_in_with_an_email_address_says_to_use_the_name(visit, address):
    [error] = visit().log_in(address, PASSWORD).json()["errors"]
    assert error["message"] == "Log in with your username, not your email address."


def test_strangers_cannot_lock_out_a_browser_that_the_player_has_used(ann, visit):
    log_out(ann)
    ann.sign_up("Bea")
    log_out(ann)
    fail(visit(), 5)
    for number in range(4):
        fail(visit(f"192.0.2.{number}"), 5)
    assert code(ann.log_in("ANN")) == "ok"
    assert code(visit("192.0.2.99").log_in("Ann")) == LOCKED


def test_nor_one_whose_login_has_ended_or_is_from_an_earlier_release(ann, visit):
    earlier = visit()
    earlier.force_login(User.objects.get())
    del ann.cookies["sessionid"]
    lock_everywhere(visit)
    assert code(ann.log_in("Ann")) == "ok"
    assert code(earlier.allauth("POST", "auth/reauthenticate", {"password": PASSWORD})) == "ok"
    log_out(earlier)
    assert code(earlier.log_in("Ann")) == "ok"


def test_a_browser_that_the_player_has_used_gets_no_more_guesses(ann):
    log_out(ann)
    fail(ann, 5)
    assert code(ann.log_in("Ann")) == LOCKED


def test_neither_another_account_nor_a_forged_cookie_passes_the_lock(ann, visit):
    bea = visit()
    bea.sign_up("Bea")
    log_out(bea)
    lock_everywhere(visit)
    assert code(bea.log_in("Ann")) == LOCKED
    _, signature = bea.cookies["sessionid-known"].value.split(":", 1)
    bea.cookies["sessionid-known"] = f"{User.objects.get(username='Ann').pk}:{signature}"
    assert code(bea.log_in("Ann")) == LOCKED


def test_whoever_finds_a_login_cannot_guess_its_password_by_changing_it(ann, settings):
    settings.ACCOUNT_RATE_LIMITS = False

    def change(current):
        body = {"current_password": current, "new_password": "a new long password"}
        return code(ann.allauth("POST", "account/password/change", body))

    assert [change("wrong") for _ in range(5)] == ["enter_current_password"] * 5
    assert change(PASSWORD) == LOCKED
