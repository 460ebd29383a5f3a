"""Who may read the log, what it keeps, and staff's acts on themselves."""

from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.admin.models import ADDITION, CHANGE, DELETION, LogEntry
from django.contrib.auth.models import Group, Permission

from config.base.admin.acts import OWN
from config.base.admin.models import LogRow
from daily import days, moderation
from daily.models import Entry
from tests.daily.playing import result
from tests.support.admin import every_page, logged, words
from tests.support.api import PASSWORD

LOG = "/admin/staff/logrow/"
RESULTS = "/admin/daily/entry/"


@pytest.fixture(autouse=True)
def _one_easy_board_a_day(settings):
    settings.YUKON_DAILY_VARIANTS = ["easy"]


def held_win_of(staff):
    entry = result(f"for-{staff.user}", 2, variant="easy")
    Entry.objects.filter(pk=entry.pk).update(player=staff.player)
    return Entry.objects.get(pk=entry.pk)


@pytest.mark.parametrize("deleter", ["themselves", "an administrator"])
def test_the_log_outlives_its_author(owner, moderator, bob, run_worker, deleter):
    moderator.press(bob.player, "Ban", why="Spam")
    if deleter == "themselves":
        owner.submit(moderator.user)
        assert moderator.post_json("/api/v1/me/delete", {"password": PASSWORD}).status_code == 204
    else:
        owner.press(moderator.user, "Delete")
    run_worker()
    assert "mort (account deleted) bob Banned. Why: Spam" in words(owner.open(LOG, q="mort"))
    assert "mort (account deleted)" in words(owner.open(bob.player))


@pytest.mark.slow
def test_a_deal_editor_reads_of_no_moderation(owner, editor, moderator, bob):
    entry = result("dash", 2, variant="easy")
    moderator.press(entry, "Disqualify", why="Private")
    moderator.press(bob.player, "Ban", why="Private")
    owner.submit(bob.user, why="Private")
    owner.press(entry.board, "Void", why="Leaked")
    assert [row.text for row in editor.listed(LOG)] == ["Voided. Why: Leaked"]
    assert editor.listed("/admin/staff/logrow/", q="Private") == []
    assert not any("Private" in page.text for page in every_page(editor).values())
    assert editor.get(f"{RESULTS}{entry.pk}/history/").status_code == 403
    assert [len(staff.listed(LOG, q="Private")) for staff in (moderator, owner)] == [2, 3]


def test_a_moderator_does_nothing_to_their_own_result_streak_or_account(moderator):
    entry = held_win_of(moderator)
    moderation.repair_streak(moderator.player, days.today(), days.today())
    moderator.user.user_permissions.set(Permission.objects.all())
    role = Group.objects.get(name="Moderators")
    own = {
        f"{RESULTS}{entry.pk}": ("approve", "hold", "disqualify", "reinstate"),
        f"/admin/accounts/player/{moderator.player.pk}": ("rename", "repair", "unrepair", "ban"),
        f"/admin/accounts/user/{moderator.user.pk}": ("change", "roles", "password", "delete"),
        f"/admin/auth/group/{role.pk}": ("change", "delete"),
    }
    fields = {"why": "Mine", "first": days.today(), "last": days.today(), "name": "king"}
    for row, slugs in own.items():
        page = moderator.open(f"{row}/change/")
        assert (page.context["buttons"], OWN in words(page)) == ([], True)
        for slug in slugs:
            assert OWN in words(moderator.submit(f"{row}/{slug}/", is_superuser="on", **fields))
    assert not LogRow.objects.exists()


def test_an_act_on_many_leaves_out_the_moderators_own(moderator):
    mine, other = held_win_of(moderator), result("dash", 2, variant="easy")
    assert OWN in words(moderator.choose(RESULTS, "approve", [mine]))
    assert "Yours are left out." in words(moderator.choose(RESULTS, "approve", [mine, other]))
    moderator.choose(RESULTS, "approve", [mine, other], why="Contest")
    assert list(Entry.objects.filter(approved=True)) == [other]


def test_the_log_marks_what_an_administrator_did_to_their_own(owner):
    mine, other = held_win_of(owner), result("dash", 2, variant="easy")
    owner.choose(RESULTS, "approve", [mine, other], why="Contest")
    assert "Why: Contest Their own" in words(owner.open(mine))
    assert "Their own" not in words(owner.open(other))
    owner.press(owner.player, "Repair the streak", first=days.today(), last=days.today(), why="Ill")
    owner.press(mine.board, "Void", why="Leaked")
    assert words(owner.open(LOG)).count("Their own") == 3


def test_the_first_releases_log_is_carried_over(owner, bob):
    for flag, message in (
        (ADDITION, [{"added": {}}]),
        (CHANGE, [{"changed": {"fields": ["password"]}}]),
        (CHANGE, "Roles: none. Why: [sic]"),
        (DELETION, ""),
    ):
        LogEntry.objects.log_actions(owner.user.pk, [bob.user], flag, message)
    import_module("config.base.admin.migrations.0002_copy_djangos_log").copy_log(apps, None)
    texts = ("Added.", "Changed password.", "Roles: none. Why: [sic]", "Deleted.")
    assert logged(bob.user) == [("olive", text) for text in texts]
