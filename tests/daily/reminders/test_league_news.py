import pytest
from celery import current_app
from django.db import connection
from django.utils import timezone

from daily.models import Entry
from tests.daily.playing import league_of
from tests.support.api import ApiClient

pytestmark = pytest.mark.postgresql


def test_the_first_mate_to_beat_a_time_is_told_of_once(ann, bob, subscribe, win, sweep, service):
    cat, dan, eve = (ApiClient.logged_in(name) for name in ("cat", "dan", "eve"))
    league_of(ann, bob, cat, dan)
    league_of(ann, bob)
    subscribe(ann, beaten=True)
    subscribe(dan)
    win(ann, 300)
    win(dan, 400)
    win(eve, 100)
    assert sweep() == []
    win(bob, 250)
    assert sweep() == [("ann", "bob was faster than you")]
    assert service.received[0]["body"] == "Their time in Yukon Kings is 4:10. Your time is 5:00."
    win(cat, 200)
    assert sweep() == []


def test_a_beaten_time_is_not_told_late(ann, bob, subscribe, win, sweep, clock):
    league_of(ann, bob)
    subscribe(ann, beaten=True)
    win(ann, 300)
    win(bob, 250)
    clock.advance(minutes=31)
    assert sweep() == []


def test_news_that_an_earlier_release_had_queued_is_told(ann, bob, subscribe, win, sweep):
    league = league_of(ann, bob)
    subscribe(ann, beaten=True, race=True)
    win(ann, 300)
    win(bob, 250)
    connection.run_on_commit.clear()
    game = Entry.objects.get(player__user=bob.user).game
    race = [league["id"], game.player_id, "/race/ABCD", int(timezone.now().timestamp())]
    current_app.send_task("daily.reminders.tasks.tell_the_beaten", [str(game.pk)])
    current_app.send_task("daily.reminders.tasks.tell_of_race", race)
    assert sweep() == [("ann", "bob opened a race"), ("ann", "bob was faster than you")]


def test_a_race_is_told_to_the_members_who_asked(ann, bob, subscribe, sweep, service, clock):
    cat, dan = ApiClient.logged_in("cat"), ApiClient.logged_in("dan")
    league = league_of(ann, bob, cat)
    for client in (ann, bob, dan):
        subscribe(client, race=True)
    subscribe(cat)

    def open_race():
        race = ann.post_json(f"/api/v1/leagues/{league['id']}/race", {"variant": "easy"})
        assert race.status_code == 201
        ann.post_json(f"/api/v1/races/{race.json()['code']}/leave")
        return race.json()["code"]

    code = open_race()
    assert sweep() == [("bob", "ann opened a race")]
    assert service.received[0]["path"] == f"/race/{code}"
    open_race()
    assert sweep() == []
    clock.advance(minutes=10)
    open_race()
    bob.post_json(f"/api/v1/leagues/{league['id']}/leave")
    assert sweep() == []


def test_the_weeks_result_comes_once_it_is_final(ann, bob, subscribe, win, sweep, service):
    cat, dan = ApiClient.logged_in("cat"), ApiClient.logged_in("dan")
    league = league_of(ann, bob, cat, name="Crew")
    league_of(dan)
    for client in (ann, bob, dan):
        subscribe(client, board=False, week=True)
    subscribe(cat, board=False, week=True, local_time="00:30")
    win(ann, 200)
    win(bob, 300)
    points = Entry.objects.get(player=ann.player).points
    heard = {
        moment: [name for name, _ in sweep(f"2027-03-{moment}")]
        for moment in ("14 19:00", "15 00:30", "15 19:00", "16 00:30", "16 19:00", "17 00:30")
    }
    assert {moment: names for moment, names in heard.items() if names} == {
        "15 19:00": ["ann", "bob"],
        "16 00:30": ["cat"],
    }
    assert {push["device"]: push["body"] for push in service.received} == {
        "ann": f"Crew: You won with {points} points.",
        "bob": "Crew: ann won. Your place is 2.",
        "cat": "Crew: ann won.",
    }
    assert service.received[0]["path"] == f"/leagues/{league['id']}?week=2027-03-08"
