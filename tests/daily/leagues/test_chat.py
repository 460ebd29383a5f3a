"""A league's posts to its chat. Every request goes to a stand-in on loopback."""

import gzip
import logging
import sys
from datetime import timedelta
from functools import partial
from unittest.mock import patch

import pytest
from allauth.account.models import EmailAddress
from django.core.management import call_command

from accounts.models import Mail, Player
from config.base.logs import TextFormatter
from daily import days
from daily.leagues import membership
from daily.leagues.chat import messages, webhooks
from daily.leagues.chat.tasks import CLAIM, post, post_results
from daily.leagues.models import Chat, League
from tests.daily.playing import TODAY, hide, league_of, player_named, read, refusal, result
from tests.support.chat_service import HANG_UP, TOKEN, ChatService
from tests.support.racing import race

RESULTS = "♠ Office: results of 10 March 2027\n#1 ann: 10 points\n#2 bob: 7 points"


@pytest.fixture
def service(tmp_path, settings, monkeypatch):
    with ChatService(tmp_path) as running:
        settings.YUKON_CHAT_HOSTS = [running.host]
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(running.authority))
        yield running


@pytest.fixture
def league(ann, bob):
    """Its path. Ann and Bob have played today."""
    made = league_of(ann, bob, name="Office")
    League.objects.update(scoring="friendly")
    result("ann", 300)
    result("bob", 300, assisted=True)
    return f"leagues/{made['id']}"


@pytest.fixture
def connected(ann, league, service):
    assert connect(ann, league, service.slack).status_code == 200


@pytest.fixture
def sweep(service, clock, run_worker):
    """Runs the scheduler's task, at a day's close if one is given, and returns what it posted."""

    def run(close_of=None):
        if close_of:
            clock.traveller.move_to(days.close_of(close_of))
        before = len(service.posted)
        post_results()
        run_worker()
        return [one.get("text") or one["content"] for one in service.posted[before:]]

    return run


def connect(client, league, address):
    return client.send("PUT", f"/api/v1/{league}/chat", {"address": address})


def send_test(client, league):
    return client.post_json(f"/api/v1/{league}/chat/test")


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("https://hooks.slack.com/services/T0/B0/abc", "slack"),
        ("https://discord.com/api/webhooks/1/a-b_c", "discord"),
        ("https://discordapp.com/api/v10/webhooks/1/abc?thread_id=2", "discord"),
        ("https://chat.example.org/hooks/abc", "slack"),
        ("https://chat.example.org/api/webhooks/1/abc", "discord"),
        ("https://chat.example.org:8443/hooks/abc", None),
        ("http://hooks.slack.com/services/T0/B0/abc", None),
        ("https://hooks.slack.com:8443/services/T0/B0/abc", None),
        ("https://hooks.slack.com.example.org/services/T0/B0/abc", None),
        ("https://hooks.slack.com@example.org/services/T0/B0/abc", None),
        ("https://example.org\\@hooks.slack.com/services/T0/B0/abc", None),
        ("https://example.org/hooks.slack.com/services/T0/B0/abc", None),
        ("https://hooks.slack.com/services/T0/B0/abc\n", None),
        ("https://hooks.slack.com/api/webhooks/1/abc", None),
        ("https://discord.com/api/webhooks/1/abc/../../../users", None),
        ("https://discord.com/channels/1/2", None),
        ("https://127.0.0.1/services/T0/B0/abc", None),
    ],
)
def test_only_a_webhook_on_a_listed_host_is_allowed(settings, address, expected):
    settings.YUKON_CHAT_HOSTS = ["chat.example.org"]
    assert webhooks.service_of(address) == expected


def test_an_unlisted_host_is_refused_without_a_request(ann, league, service, settings):
    settings.YUKON_CHAT_HOSTS = []
    response = connect(ann, league, service.slack)
    assert refusal(response) == (400, "invalid_webhook")
    assert "Slack or Discord" in response.json()["detail"]
    assert service.request_count == 0


@pytest.mark.parametrize("name", ["slack", "discord"])
def test_a_test_goes_first_and_then_each_day_once_it_is_final(
    ann, bob, league, service, sweep, clock, name
):
    connect(ann, league, getattr(service, name))
    [greeting] = service.posted
    assert "This is a test. Office will post" in str(greeting)
    assert read(bob, league)["chat"] == {"service": name, "is_on": True}

    clock.traveller.move_to(days.close_of(TODAY) - timedelta(seconds=1))
    assert sweep() == []
    assert sweep(TODAY) == [RESULTS]
    assert sweep() == []
    assert sweep(TODAY + days.ONE_DAY) == []


def test_only_organisers_connect_test_and_disconnect(ann, bob, league, service, connected, sweep):
    disconnect = partial(type(ann).send, method="DELETE", path=f"/api/v1/{league}/chat")
    for response in (connect(bob, league, service.slack), send_test(bob, league), disconnect(bob)):
        assert refusal(response) == (403, "not_owner")
    assert send_test(ann, league).status_code == 204
    assert len(service.posted) == 2

    assert disconnect(ann).json()["chat"] is None
    assert refusal(send_test(ann, league)) == (409, "no_chat")
    assert sweep(TODAY) == []


@pytest.mark.parametrize(
    ("failure", "expected"),
    [
        (404, (400, "dead_webhook")),
        (307, (400, "dead_webhook")),
        (429, (409, "chat_busy")),
        (500, (409, "chat_failed")),
    ],
)
def test_a_webhook_that_fails_its_test_does_not_replace_the_old_one(
    ann, league, service, connected, failure, expected
):
    service.failure = failure
    assert refusal(connect(ann, league, service.discord)) == expected
    # The old one's test and this one's. No redirect was followed.
    assert service.request_count == 2
    assert read(ann, league)["chat"] == {"service": "slack", "is_on": True}


def test_connecting_again_repeats_no_day(ann, league, service, connected, sweep):
    assert sweep(TODAY) == [RESULTS]
    connect(ann, league, service.discord)
    assert sweep() == []


def test_champions_are_posted_and_a_private_name_is_not(ann, bob, league, connected, sweep, clock):
    sunday = days.week_of(TODAY)[1]
    plan = {"name": "Thaw", "first_day": str(sunday), "last_day": str(sunday)}
    ann.post_json(f"/api/v1/{league}/seasons", plan)
    hide(bob)
    assert sweep(TODAY) == [RESULTS.replace("bob", "Name hidden")]
    clock.set(sunday)
    result("bob", 300)
    assert sweep(sunday) == [
        "♠ Office: results of 14 March 2027\n#1 Name hidden: 10 points\n\n"
        "🏆 Champion of the week\n#1 Name hidden: 17 points\n\n"
        "🏆 Champion of Thaw\n#1 Name hidden: 10 points"
    ]


def test_a_long_list_is_cut_and_links_to_the_league(league, connected, sweep, settings):
    settings.YUKON_URL = "https://cards.example.org"
    for number in range(10):
        membership.join(player_named(f"p{number}"), League.objects.get().invite_code)
        result(f"p{number}", 400 + number)
    [text] = sweep(TODAY)
    assert text.endswith(
        "#10 p8: 10 points\n2 more members are not shown.\n\n"
        f"https://cards.example.org/{league}?day={TODAY}"
    )


def test_posts_are_in_the_owners_language(league, connected, sweep):
    Player.objects.filter(user__username="ann").update(language="de")
    [text] = sweep(TODAY)
    assert "10. März 2027" in text


def test_names_ping_nobody_and_make_no_markup(ann, league, service):
    League.objects.update(name="<!here> @everyone *a* [b](c.io) &")
    connect(ann, league, service.slack)
    connect(ann, league, service.discord)
    slack, discord = service.posted
    gap = "\N{ZERO WIDTH SPACE}"
    assert f"&lt;!here&gt; @{gap}everyone *a* [b]{gap}(c.{gap}io) &amp;" in slack["text"]
    assert slack["mrkdwn"] is False
    assert rf"\<\!here\> \@{gap}everyone \*a\* \[b\]{gap}\(c\.{gap}io\) \&" in discord["content"]
    assert discord["allowed_mentions"] == {"parse": []}


def test_a_429_is_tried_again_when_the_service_says(service, connected, sweep, clock):
    service.failure = 429
    assert sweep(TODAY) == []
    service.failure = None
    clock.advance(seconds=89)
    assert sweep() == []
    clock.advance(seconds=1)
    assert sweep() == [RESULTS]
    assert sweep() == []


def test_a_post_that_may_have_arrived_is_not_sent_again(service, connected, sweep, clock):
    service.failure = HANG_UP
    assert sweep(TODAY) == [RESULTS]
    clock.advance(hours=2)
    assert sweep() == []
    assert Chat.objects.get().is_on


def test_a_service_that_is_down_is_tried_for_three_days(service, connected, sweep, clock):
    service.__exit__()
    sweep(TODAY)
    clock.advance(days=1)
    sweep()
    assert (Chat.objects.get().next_day, Chat.objects.get().is_on) == (TODAY, True)
    clock.set(TODAY + timedelta(days=4))
    result("ann", 300)
    sweep(TODAY + timedelta(days=4))
    assert not Chat.objects.get().is_on


@pytest.mark.parametrize("cause", [401, 403, 404, 410, 302, "unlisted", "new secret key"])
def test_a_dead_webhook_is_forgotten_and_the_owner_told_once(
    ann, service, connected, sweep, settings, cause
):
    settings.YUKON_SENDS_MAIL = True
    EmailAddress.objects.create(user=ann.user, email="ann@a.org", primary=True, verified=True)
    if cause == "unlisted":
        settings.YUKON_CHAT_HOSTS = []
    elif cause == "new secret key":
        settings.SECRET_KEY = "another" * 8
    else:
        service.failure = cause
    assert sweep(TODAY) == []
    assert Chat.objects.get().sealed_address == ""

    requests = service.request_count
    result("ann", 300)
    sweep(days.today())
    assert service.request_count == requests
    told = Mail.objects.values_list("address__email", "subject")
    assert list(told) == [("ann@a.org", "Office no longer posts to its chat")]


def test_a_worker_that_fails_before_it_sends_loses_no_day(connected, sweep, clock):
    with patch.object(messages, "results", side_effect=SystemExit), pytest.raises(SystemExit):
        sweep(TODAY)
    clock.advance(seconds=CLAIM.total_seconds())
    assert sweep() == [RESULTS]


def test_a_worker_that_is_killed_after_it_sends_repeats_nothing(service, connected, sweep, clock):
    send = webhooks.send
    killed = patch.object(webhooks, "send", lambda *arguments: sys.exit(send(*arguments)))
    with killed, pytest.raises(SystemExit):
        sweep(TODAY)
    clock.advance(seconds=CLAIM.total_seconds())
    assert sweep() == []
    assert service.posted[-1]["text"] == RESULTS


def test_two_workers_post_one_message(transactional_db, service, connected, clock):
    clock.traveller.move_to(days.close_of(TODAY))
    race([partial(post, Chat.objects.get()) for _ in range(2)])
    assert [one["text"] for one in service.posted[1:]] == [RESULTS]


def test_old_days_are_not_posted_after_a_long_stop(connected, sweep):
    assert sweep(TODAY + timedelta(days=30)) == []


@pytest.mark.slow
@pytest.mark.parametrize("is_posted", [True, False])
def test_a_restored_site_posts_a_day_once(transactional_db, connected, sweep, tmp_path, is_posted):
    call_command("backup", tmp_path / "backup.gz")
    posts = sweep(TODAY) if is_posted else []
    call_command("flush", "--no-input")
    call_command("restore", tmp_path / "backup.gz")
    assert len(posts + sweep(TODAY)) == 1


def test_the_address_is_never_shown_logged_or_exported(
    transactional_db, ann, owner, league, service, sweep, caplog, tmp_path
):
    caplog.set_level(logging.DEBUG, "urllib3")
    caplog.handler.setFormatter(TextFormatter())
    replies = [connect(ann, league, service.slack), connect(ann, league, f"{service.slack} x")]
    replies += [ann.get(f"/api/v1/{league}"), ann.get("/api/v1/me/data")]
    replies.append(owner.open(League.objects.get()))
    call_command("backup", tmp_path / "backup.gz")
    backup = gzip.decompress((tmp_path / "backup.gz").read_bytes()).decode()
    service.__exit__()
    replies.append(send_test(ann, league))
    sweep(TODAY)

    assert "[hidden]" in caplog.text
    assert "took no chat post" in caplog.text
    sealed = Chat.objects.get().sealed_address
    assert sealed in backup
    assert TOKEN not in backup + caplog.text
    for reply in replies:
        body = reply.getvalue().decode()
        assert TOKEN not in body
        assert sealed not in body
