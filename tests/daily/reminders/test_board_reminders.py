import json
from datetime import UTC, datetime, time, timedelta

import pytest
from allauth.account.models import EmailAddress
from django.test import Client
from django.utils.translation import gettext, override

from accounts.models import Mail
from accounts.players import delete_user
from daily.boards.store import ensure_boards, ensure_todays_boards
from daily.reminders import queue
from daily.reminders.messages import Writer
from daily.reminders.models import Device, Reminder, Subscriber
from daily.reminders.tasks import deliver_batch
from tests.daily.playing import TODAY, TOMORROW, move_to, read, refusal, start
from tests.support.racing import race

pytestmark = pytest.mark.postgresql

WAITING = "You have not played today's board"


def choose(client, **choices):
    return client.send("PATCH", "/api/v1/reminders", choices)


@pytest.mark.slow
def test_nothing_is_sent_until_asked_and_the_offer_comes_once(ann, win, clock, sweep):
    win(ann)
    assert not read(ann, "reminders")["offer"]
    clock.set(TOMORROW)
    win(ann)
    assert read(ann, "reminders")["offer"]
    assert not choose(ann).json()["offer"]
    assert sweep("2027-03-12 19:00") == []


def test_it_comes_once_at_the_local_time_and_names_the_streak(ann, subscribe, win, sweep, service):
    subscribe(ann, local_time="08:30", time_zone="Asia/Tokyo")
    win(ann)
    ensure_boards(TOMORROW)
    assert read(ann, "me")["time_zone"] == "Asia/Tokyo"
    assert sweep("2027-03-10 23:29") == []
    assert sweep("2027-03-10 23:40") == [("ann", "Your 1-day streak may end today")]
    assert sweep() == []
    [push] = service.received
    assert push["body"] == "Win today's Yukon Kings board to make it 2 days."
    assert (push["path"], push["headers"]["TTL"]) == (f"/daily/{TOMORROW}/kings", "1200")


def test_a_stored_zone_serves_until_the_account_has_one(ann, subscribe, sweep):
    subscribe(ann)
    Subscriber.objects.update(time_zone="Asia/Tokyo")
    choose(ann, local_time="22:00")
    assert read(ann, "me")["time_zone"] is None
    assert sweep(f"{TODAY} 13:00") == [("ann", WAITING)]

    move_to(ann, "America/Los_Angeles")
    assert read(ann, "reminders")["time_zone"] == "America/Los_Angeles"
    assert sweep(f"{TOMORROW} 13:00") == []
    assert sweep("2027-03-12 06:00") == [("ann", WAITING)]
    assert Reminder.objects.latest("pk").occasion == str(TOMORROW)


def test_a_later_time_brings_no_second_reminder_of_one_board(ann, subscribe, sweep):
    subscribe(ann)
    assert sweep(f"{TODAY} 19:00") == [("ann", WAITING)]
    choose(ann, local_time="20:00")
    assert sweep(f"{TODAY} 20:00") == []


def test_a_board_begun_while_it_waits_calls_it_off(ann, bob, subscribe, clock, sweep):
    subscribe(ann)
    subscribe(bob)
    clock.set(f"{TODAY} 19:00")
    assert queue.take_batch()
    start(ann)
    assert sweep() == [("bob", WAITING)]


def test_nobody_hears_who_turned_it_off_or_is_banned(ann, bob, subscribe, sweep):
    subscribe(ann, board=False)
    subscribe(bob)
    bob.user.is_active = False
    bob.user.save()
    assert sweep(f"{TODAY} 19:00") == []


@pytest.mark.parametrize("swept", [False, True], ids=["scheduler down", "worker down"])
@pytest.mark.parametrize(("due", "back"), [("19:00", "10 19:31"), ("23:50", "11 00:05")])
def test_it_is_never_late_after_an_outage(ann, subscribe, clock, sweep, swept, due, back):
    subscribe(ann, local_time=due)
    if swept:
        clock.set(f"{TODAY} {due}")
        assert queue.take_batch()
    assert sweep(f"2027-03-{back}") == []
    assert sweep(f"{TOMORROW} {due}") == [("ann", WAITING)]


@pytest.mark.django_db(transaction=True)
def test_several_schedulers_and_workers_send_it_once(ann, bob, subscribe, clock, service):
    ensure_todays_boards()
    subscribe(ann)
    subscribe(bob)
    clock.set(f"{TODAY} 19:00")
    race([queue.take_batch] * 3)
    race([deliver_batch] * 3)
    assert sorted(push["device"] for push in service.received) == ["ann", "bob"]


@pytest.mark.slow
def test_they_stop_after_two_weeks_unanswered(ann, bob, subscribe, sweep):
    subscribe(ann)
    subscribe(bob)
    heard = []
    for number in range(16):
        heard += [name for name, _ in sweep(f"{TODAY + timedelta(days=number)} 19:00")]
        if number == 5:
            bob.new_game()
    assert (heard.count("ann"), heard.count("bob")) == (14, 16)
    assert read(ann, "reminders")["stopped"]
    assert not choose(ann).json()["stopped"]
    assert ("ann", WAITING) in sweep(f"{TODAY + timedelta(days=16)} 19:00")


@pytest.mark.parametrize(
    ("after", "local_time", "expected"),
    [
        ("2027-03-27 02:00", time(1, 30), "2027-03-28 01:30"),
        ("2027-03-27 20:00", time(19), "2027-03-28 18:00"),
        ("2027-10-31 00:30", time(1, 30), "2027-11-01 01:30"),
    ],
)
def test_a_change_of_the_clocks_neither_skips_nor_repeats_a_day(after, local_time, expected):
    after, expected = (datetime.fromisoformat(at).replace(tzinfo=UTC) for at in (after, expected))
    assert queue.next_due(local_time, "Europe/London", after) == expected


@pytest.mark.parametrize(
    "choices", [{"time_zone": "../etc"}, {"local_time": "25:00"}, {"local_time": 7}, {"week": 1}]
)
def test_a_bad_choice_is_refused_by_name(ann, choices):
    response = choose(ann, **choices)
    assert refusal(response) == (400, "invalid_request")
    assert response.json()["detail"].startswith(*choices)


def test_an_old_zone_name_works_on_any_machine(ann, subscribe, sweep):
    subscribe(ann, time_zone="Asia/Calcutta")
    assert sweep(f"{TODAY} 13:30") == [("ann", WAITING)]


def test_an_unknown_zone_stops_neither_the_sweep_nor_its_owner(ann, bob, subscribe, sweep):
    subscribe(ann)
    subscribe(bob)
    Subscriber.objects.filter(player=ann.user.player).update(time_zone="Mars/Olympus")
    for day in (TODAY, TOMORROW):
        assert sweep(f"{day} 19:00") == [("ann", WAITING), ("bob", WAITING)]
    assert choose(ann, board=False).status_code == 200


@pytest.mark.parametrize("broken", ["words", "keys"])
def test_one_broken_reminder_stops_no_other(ann, bob, subscribe, sweep, monkeypatch, broken):
    subscribe(ann)
    subscribe(bob)
    write = Writer.write

    def fail_for_ann(writer, reminder, player):
        if player.user == ann.user:
            raise KeyError
        return write(writer, reminder, player)

    if broken == "words":
        monkeypatch.setattr(Writer, "write", fail_for_ann)
    else:
        Device.objects.filter(endpoint__endswith="ann").update(p256dh="B" + "A" * 86)
    assert sweep(f"{TODAY} 19:00") == [("bob", WAITING)]


def test_mail_needs_a_verified_address_and_one_click_ends_it(ann, sweep, mailoutbox, settings):
    settings.YUKON_URL = "http://testserver"
    address = EmailAddress.objects.create(user=ann.user, email="ann@example.org")
    assert refusal(choose(ann, by_mail=True)) == (409, "no_verified_address")
    address.set_verified()
    choose(ann, by_mail=True)
    sweep(f"{TODAY} 19:00")
    [mail] = mailoutbox
    assert (mail.to, mail.subject) == (["ann@example.org"], WAITING)
    assert f"http://testserver/daily/{TODAY}/kings" in mail.body
    assert mail.extra_headers["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link = mail.extra_headers["List-Unsubscribe"].strip("<>")
    assert link in mail.body

    reader = Client(enforce_csrf_checks=True, headers={"Origin": "https://mail.example.org"})
    assert b"<button>Unsubscribe" in reader.get(link).content
    assert read(ann, "reminders")["by_mail"]
    for _ in range(2):
        assert b"no more" in reader.post(link, {"List-Unsubscribe": "One-Click"}).content
    assert reader.post(link[:-1]).status_code == 404
    sweep(f"{TOMORROW} 19:00")
    assert len(mailoutbox) == 1


def test_mail_goes_only_once_and_never_late(ann, sweep):
    EmailAddress.objects.create(user=ann.user, email="ann@example.org", verified=True)
    choose(ann, by_mail=True)
    sweep(f"{TODAY} 19:00")
    mail = Mail.objects.get()
    assert (mail.once, f"{mail.give_up_at:%H:%M}") == (True, "19:30")


def test_they_are_in_the_download_and_go_with_the_account(ann, subscribe, sweep):
    subscribe(ann)
    sweep(f"{TODAY} 19:00")
    data = json.loads(b"".join(ann.get("/api/v1/me/data").streaming_content))["reminders"]
    assert (data["local_time"], len(data["devices"]), len(data["recent"])) == ("19:00", 1, 1)
    delete_user(ann.user)
    assert not Subscriber.objects.exists()


def test_each_reminder_of_a_batch_is_in_its_recipients_language(ann, bob, subscribe, sweep):
    ann.send("PATCH", "/api/v1/me", {"language": "ru"})
    subscribe(ann)
    subscribe(bob)
    ensure_todays_boards()
    with override("ru"):
        in_russian = gettext(WAITING)
    assert in_russian != WAITING
    assert sorted(sweep(f"{TODAY} 19:00")) == [("ann", in_russian), ("bob", WAITING)]
