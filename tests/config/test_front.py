"""The ASGI front's own decisions. tests/production/test_front_door.py has it behind the server."""

import asyncio
import json
import threading

import pytest

from config.ops import asgi_app, http
from config.ops.asgi_app import BufferingASGIApp


async def ask(front, *headers, body_arrives=True, path="/api/x"):
    scope = {"type": "http", "method": "POST", "scheme": "http", "http_version": "1.1"}
    scope |= {"path": path, "raw_path": path.encode(), "query_string": b"", "headers": headers}
    incoming, sent = asyncio.Queue(), []
    incoming.put_nowait({"type": "http.request", "body": b"{", "more_body": not body_arrives})

    async def send(message):
        sent.append(message)

    await front(scope, incoming.get, send)
    return sent[0]["status"], sent[-1]["body"]


def echo(environ, start_response):
    start_response("200 OK", [])
    return [environ.get("HTTP_X_FORWARDED_FOR", "").encode()]


def test_a_body_that_stops_halfway_is_refused_at_the_deadline(monkeypatch):
    monkeypatch.setattr(http, "BODY_SECONDS", 0.01)
    status, body = asyncio.run(ask(BufferingASGIApp(echo), body_arrives=False))
    assert (status, json.loads(body)["code"]) == (408, "request_timeout")


def test_repeated_headers_join_and_an_underscore_passes_for_no_hyphen():
    headers = [(b"x-forwarded-for", b"a"), (b"x-forwarded-for", b"b"), (b"x_forwarded_for", b"c")]
    assert asyncio.run(ask(BufferingASGIApp(echo), *headers)) == (200, b"a,b")


def test_ten_slow_tabs_leave_threads_for_another_player():
    others_served = threading.Event()

    def slow_for_ann(environ, start_response):
        if "ann" in environ["HTTP_COOKIE"]:
            assert others_served.wait(10)
        others_served.set()
        return echo(environ, start_response)

    async def everyone():
        front = BufferingASGIApp(slow_for_ann)
        logins = [b"ann"] * 10 + [b"bob"]
        return await asyncio.gather(*(ask(front, (b"cookie", b"sessionid=" + x)) for x in logins))

    assert asyncio.run(everyone()) == [(200, b"")] * 11


def test_slow_reads_of_many_players_leave_a_thread_for_moves():
    moved = threading.Event()

    def slow_but_for_moves(environ, start_response):
        if environ["PATH_INFO"] == "/actions":
            moved.set()
        assert moved.wait(10)
        return echo(environ, start_response)

    async def everyone():
        front = BufferingASGIApp(slow_but_for_moves)
        reads = asyncio.gather(*(ask(front) for _ in range(10)))
        await asyncio.sleep(0.1)
        return [await ask(front, path="/actions"), *await reads]

    assert asyncio.run(everyone()) == [(200, b"")] * 11


@pytest.mark.parametrize(
    ("lead", "order"), [(10, ["/actions", "/a", "/b"]), (0, ["/a", "/b", "/actions"])]
)
def test_a_move_passes_only_the_requests_that_came_shortly_before_it(
    settings, monkeypatch, lead, order
):
    settings.YUKON_WEB_THREADS = 1
    monkeypatch.setattr(asgi_app, "MOVE_LEAD_SECONDS", lead)
    all_waiting, served = threading.Event(), []

    def note(environ, start_response):
        served.append(environ["PATH_INFO"])
        return echo(environ, start_response)

    async def everyone():
        front = BufferingASGIApp(note)
        front.threads.submit(all_waiting.wait, 10)
        ann, bob = (b"cookie", b"sessionid=ann"), (b"cookie", b"sessionid=bob")
        replies = asyncio.gather(
            ask(front, ann, path="/a"), ask(front, bob, path="/b"), ask(front, ann, path="/actions")
        )
        for _ in range(20):
            await asyncio.sleep(0)
        all_waiting.set()
        await replies

    asyncio.run(everyone())
    assert served == order
