"""A player's report, from the API to the staff's queue."""

import json
from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from accounts.players import delete_user
from config.site.reports.api import MAX_A_DAY
from config.site.reports.models import Report
from config.site.reports.tasks import prune_reports
from daily.leagues.models import League, Membership
from tests.daily.playing import hide, league_of, player_named, result
from tests.support.admin import Staff, words
from tests.support.racing import race

pytestmark = pytest.mark.postgresql

QUEUE = "/admin/reports/report/"
LOG = "/admin/staff/logrow/"
WIN = {"kind": "win", "date": "today", "variant": "easy", "username": "bob"}


@pytest.fixture(autouse=True)
def _one_easy_board_a_day(settings):
    settings.YUKON_DAILY_VARIANTS = ["easy"]


def report(client, kind="name", **body):
    return client.post_json("/api/v1/reports", {"kind": kind, **body})


def test_each_kind_reaches_the_queue_and_leads_to_its_subject(ann, bob, moderator):
    entry = result("bob", 90, variant="easy")
    league_of(bob, ann, name="Rude crew")
    league = League.objects.get()
    replies = [
        report(ann, username="bob", note="<b>Rude</b>"),
        report(ann, "league", league=str(league.pk)),
        report(ann, **WIN),
    ]
    assert [reply.status_code for reply in replies] == [204] * 3
    assert "3 reports await review" in words(moderator.open("/admin/"))
    review = moderator.link("/admin/", "Review")
    assert moderator.link(review, "Reports") == f"{QUEUE}?state=open"
    queue = moderator.listed(QUEUE, state="open")
    assert [each.subject for each in queue] == [bob.player, league, entry]
    assert "ann <b>Rude</b>" in words(moderator.open(queue[0]))
    for each, act in zip(queue, ("Ban", "Remove", "Disqualify"), strict=True):
        assert moderator.link(moderator.link(each, str(each.subject)), act)


def test_closing_one_closes_all_of_the_same_thing_and_it_can_be_raised_again(ann, bob, moderator):
    for client, name in ((ann, "bob"), (ann, "bob"), (moderator, "bob"), (bob, "ann")):
        report(client, username=name)
    assert "Closed 2 reports" in moderator.press(Report.objects.earliest("pk"), "Close")
    report(ann, username="bob")
    assert [each.about for each in moderator.listed(QUEUE, state="open")] == ["ann", "bob"]
    moderator.press(bob.player, "Rename", name="rob", why="Rude")
    report(ann, username="rob")
    assert len(moderator.listed(QUEUE, state="open")) == 3


def test_a_second_report_is_kept_if_it_says_more(ann, bob, moderator):
    for note in ("Rude", "Rude", "", "It is a slur"):
        report(ann, username="bob", note=note)
    assert [each.note for each in moderator.listed(QUEUE, state="open")] == ["Rude", "It is a slur"]


def test_reports_of_one_win_stay_together_after_a_rename(ann, bob, moderator):
    result("bob", 90, variant="easy")
    report(ann, **WIN)
    report(ann, username="bob")
    moderator.press(bob.player, "Rename", name="rob", why="Rude")
    for client in (ann, moderator):
        report(client, **WIN | {"username": "rob"})
    assert "Closed 2 reports" in moderator.press(Report.objects.earliest("pk"), "Close")


@pytest.mark.parametrize("kind", ["name", "win", "league"])
def test_a_moderator_never_sees_a_report_about_themselves(ann, moderator, owner, kind):
    result("mort", 90, variant="easy")
    league_of(moderator, ann)
    report(ann, **WIN | {"kind": kind, "username": "mort", "league": str(League.objects.get().pk)})
    [seen] = owner.listed(QUEUE)
    assert moderator.listed(QUEUE) == []
    assert "Nothing awaits review" in words(moderator.open("/admin/"))
    assert moderator.submit(f"{QUEUE}{seen.pk}/close/").status_code == 404

    colleague = Staff.with_role("cleo", "Moderators")
    colleague.press(seen, "Close", why="Ann is mistaken")
    for page in (seen.subject, owner.link(seen.subject, "The whole history"), LOG):
        readers = (moderator, colleague, owner)
        assert ["mistaken" in each.open(page).text for each in readers] == [False, True, True]


def test_a_report_of_a_league_is_hidden_from_whoever_owns_it_now(ann, bob, moderator):
    league_of(ann, bob, moderator)
    report(bob, "league", league=str(League.objects.get().pk))
    assert len(moderator.listed(QUEUE)) == 1
    Membership.objects.update(role=Membership.Role.MEMBER)
    Membership.objects.filter(player=moderator.player).update(role=Membership.Role.OWNER)
    assert moderator.listed(QUEUE) == []


def test_only_what_the_player_can_see_is_reported(ann, bob):
    result("bob", 90, variant="easy")
    hide(bob)
    league_of(bob)
    league = League.objects.get()
    assert report(ann, **WIN).json() == report(ann, **WIN | {"username": "nobody"}).json()
    assert report(ann, "league", league=str(league.pk)).status_code == 404
    assert not Report.objects.exists()
    assert report(ann, "league", invite_code=league.invite_code).status_code == 204
    ann.post_json(f"/api/v1/invites/{league.invite_code}/join")
    assert report(ann, **WIN).status_code == 204


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"kind": "hat"}, "Choose one of name, league, win"),
        ({"kind": "win", "username": "bob"}, "date: This field is required"),
        ({"kind": "league"}, "league: This field is required"),
        ({"username": "ann"}, "cannot report yourself"),
        ({"username": "nobody"}, "No player has this name"),
        ({"username": "bob", "note": "x" * 301}, "no more than 300"),
        ({"username": "bob", "note": "a\u202eb"}, "no control characters"),
        (WIN | {"date": "soon"}, "A date must be"),
    ],
)
def test_a_bad_report_is_refused_with_its_cause(ann, bob, body, cause):
    reply = report(ann, **body)
    assert (reply.status_code // 100, cause in reply.json()["detail"]) == (4, True), reply.text


def test_the_limit_holds_across_tabs_and_lifts_after_a_day(transactional_db, ann, time_machine):
    names = [str(player_named(f"p{number}")) for number in range(MAX_A_DAY + 2)]
    calls = [partial(report, ann.another_tab(), username=name) for name in names]
    statuses = [reply.status_code for reply in race(calls)]
    assert sorted(statuses) == [204] * MAX_A_DAY + [429] * 2
    time_machine.move_to(timezone.now() + timedelta(days=1, seconds=1))
    assert report(ann, username=names[statuses.index(429)]).status_code == 204


@pytest.mark.parametrize("leaver", ["ann", "bob"])
def test_a_report_is_its_reporters_data_and_goes_with_either_account(ann, bob, leaver):
    def downloaded(client):
        return json.loads(b"".join(client.get("/api/v1/me/data").streaming_content))["reports"]

    result("bob", 90, variant="easy")
    report(ann, **WIN, note="Too quick")
    assert ([each["note"] for each in downloaded(ann)], downloaded(bob)) == (["Too quick"], [])
    delete_user(player_named(leaver).user)
    assert not Report.objects.exists()


def test_only_reports_closed_long_ago_are_pruned(ann, bob, moderator, time_machine):
    report(ann, username="bob")
    report(bob, username="ann")
    moderator.press(Report.objects.get(about="bob"), "Close")
    for days, left in ((89, 2), (2, 1)):
        time_machine.move_to(timezone.now() + timedelta(days))
        prune_reports()
        assert Report.objects.count() == left
