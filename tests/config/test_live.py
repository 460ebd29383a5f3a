"""Who may follow what, and how one process shares events out."""

import asyncio
import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from unittest.mock import Mock, patch

import pytest
from django.db import OperationalError

from config.base.errors import ApiError
from config.base.live import publish, topics
from config.base.live.topics import Subscription
from config.base.store import store
from config.ops.streams import MAX_UNSENT, Followers, Streams
from tests.support.api import ApiClient


def follow(client, *names):
    return client.get("/api/v1/live", {"topics": ",".join(names)}, HTTP_ACCEPT="text/event-stream")


def test_a_topic_is_refused_as_its_own_route_would(world, ann, bob):
    league = f"league:{world.league['id']}"
    refusals = [
        (ApiClient(), league, 401, "not_authenticated"),
        (bob, league, 404, "not_found"),
        (ann, "league:mine", 404, "not_found"),
        (ann, "board:2999-01-01:kings", 404, "not_found"),
        (ann, "board:soon:kings", 400, "invalid_date"),
        (ann, "board:today", 404, "not_found"),
        (ann, f"player:{ann.player.pk}", 400, "invalid_topic"),
    ]
    for client, topic, status, code in refusals:
        response = follow(client, "board:today:kings", topic)
        assert (response.status_code, response.json()["code"]) == (status, code)
    assert follow(bob, league).json()["topic"] == league
    assert follow(ann).json()["code"] == "invalid_request"
    assert follow(ann, *(f"league:{n}" for n in range(31))).json()["code"] == "too_many_topics"


def test_a_topic_is_heard_however_it_was_spelled(world, ann):
    league, date = world.league["id"], ann.get("/api/v1/daily").json()["date"]
    response = follow(ann, f"league:{league.upper()}", "board:today:kings")
    assert response["Content-Type"] == "text/event-stream"
    assert list(response.subscription.topics) == [f"league:{league}", f"board:{date}:kings"]


def test_nothing_is_published_before_the_commit(db, published):
    def change():
        publish("league:1", {"seat": 2})
        assert store().backend.run("SELECT * FROM event") == []

    assert published(change) == [["league:1", {"seat": 2}]]


def test_streams_end_with_the_login(ann, bob, published):
    def ban():
        bob.user.is_active = False
        bob.user.save(update_fields=["is_active"])

    def log_out():
        ann.send("DELETE", "/_allauth/browser/v1/auth/session", {})

    assert [f"player:{ann.player.pk}", None] in published(log_out)
    assert [f"player:{bob.player.pk}", None] in published(ban)


def unsent(stream):
    parts = [stream.unsent.get_nowait() for _ in range(stream.unsent.qsize())]
    return [part and json.loads(part.removeprefix(b"data:")) for part in parts]


@pytest.fixture
def subscription(monkeypatch):
    monkeypatch.setattr(topics, "pace_of", lambda _: 0.01)
    return Subscription("player:1", 2, {"race:A": "race:a"})


def test_a_burst_is_merged_and_loses_neither_data_nor_a_nudge(subscription):
    async def burst():
        followers = Followers()
        with followers.following(subscription) as stream:
            for data in [*({"ann": far} for far in range(500)), None, {"bob": 7}]:
                followers.dispatch(json.dumps(["race:A", data]))
            followers.dispatch(json.dumps(["race:B", {"eve": 1}]))
            await followers.topics["race:A"].sending
        assert not followers.topics
        assert not followers.by_caller
        return unsent(stream)

    merged = {"topic": "race:a", "data": {"ann": 499, "bob": 7}}
    assert asyncio.run(burst()) == [merged, {"topic": "race:a"}]


def test_a_moment_is_told_once_when_it_comes_whether_known_at_first_or_later(subscription):
    async def wait():
        followers, first = Followers(), time.time() + 0.02
        known = replace(subscription, moments={"race:A": [first, first + 600]})
        with followers.following(known) as stream:
            await asyncio.wait_for(stream.unsent.get(), 5)
            assert time.time() >= first
            second = time.time() + 0.05
            for _ in range(2):
                followers.dispatch(json.dumps(["race:A", None, second]))
            await asyncio.wait_for(stream.unsent.get(), 5)
            assert time.time() >= second
        assert followers.scheduled == {("race:A", first + 600)}
        assert unsent(stream) == []

    asyncio.run(wait())


def test_an_open_stream_repeats_its_calls_even_after_one_fails(subscription, monkeypatch):
    monkeypatch.setattr("config.ops.streams.FOLLOW_CALL_SECONDS", 0.001)

    async def hold(threads):
        loop, calls = asyncio.get_running_loop(), asyncio.Queue()

        def call():
            loop.call_soon_threadsafe(calls.put_nowait, None)
            raise OperationalError

        followed = replace(subscription, follow_calls=[call])
        reply, never, sent = Mock(headers=[], body=b":"), asyncio.Event(), asyncio.Queue()
        held = asyncio.create_task(Streams(threads).hold(followed, reply, never.wait, sent.put))
        for _ in range(2):
            await asyncio.wait_for(calls.get(), 5)
        held.cancel()

    with ThreadPoolExecutor(1) as threads:
        asyncio.run(hold(threads))


def test_each_of_a_crowd_is_told_once_of_many_changes_at_a_moment_of_its_own(subscription):
    async def change(crowd):
        followers, waits = Followers(), []
        loop = Mock(call_later=lambda wait, *call: waits.append((wait, call)))
        with ExitStack() as stack:
            unlimited = replace(subscription, most_streams=None)
            streams = [stack.enter_context(followers.following(unlimited)) for _ in range(crowd)]
            stack.enter_context(patch("asyncio.get_running_loop", lambda: loop))
            for _ in range(2):
                for _ in range(5):
                    followers.send_all_changed()
                assert len(waits) == crowd
                assert min(waits)[0] < 10 < 46 < max(waits)[0] <= 56
                assert unsent(streams[0]) == []
                while waits:
                    call, topic = waits.pop()[1]
                    call(topic)
                assert all(unsent(stream) == [{"topic": "race:a"}] for stream in streams)

    asyncio.run(change(500))


def test_a_moment_is_told_to_one_who_follows_only_after_it_was_published(subscription):
    async def wait():
        followers = Followers()
        followers.dispatch(json.dumps(["race:A", None, time.time() + 0.02]))
        with followers.following(subscription) as stream:
            return await asyncio.wait_for(stream.unsent.get(), 5)

    assert b"race:a" in asyncio.run(wait())


def test_a_caller_holds_only_so_many_streams_and_a_stalled_one_is_let_go(subscription):
    followers = Followers()
    with followers.following(subscription) as stalled, followers.following(subscription):
        with pytest.raises(ApiError, match="2 open streams"), followers.following(subscription):
            pass
        for _ in range(10 * MAX_UNSENT):
            stalled.send_event("race:A")
    assert unsent(stalled)[MAX_UNSENT:] == [None]
