"""Events cross from the process where something happened to the one that holds the stream."""

import secrets
import signal
import sys
from contextlib import ExitStack

import pytest

from config.ops.supervisor import web_command
from config.site.live import PLAYER_STREAMS
from tests.support.client import Client
from tests.support.servers import Postgresql, Redis, free_port, wait_until
from tests.support.site import Site
from tests.support.stream import EventReader

PASSWORD = "gold in the creek"


@pytest.fixture(scope="module", params=["file", "redis"])
def replicas(request, tmp_path_factory):
    """Two web servers on one database. With Redis, they share no folder."""
    folder = tmp_path_factory.mktemp("live")
    with ExitStack() as stack:
        redis, variables = None, {"YUKON_SECRET_KEY": secrets.token_hex(32)}
        if request.param == "redis":
            for server in (Redis, Postgresql):
                if not server.is_installed():
                    pytest.skip(server.MISSING)
            redis, postgresql = stack.enter_context(Redis()), stack.enter_context(Postgresql())
            variables |= {"REDIS_URL": redis.url, "DATABASE_URL": postgresql.url}
        sites = [Site(folder / ("b" if redis and n else "a"), **variables) for n in range(2)]
        sites[0].create_tables()
        for site in sites:
            server = site.spawn(
                sys.executable, "-m", *web_command("127.0.0.1", site.port), "--workers", "1"
            )
            stack.callback(server.wait)
            stack.callback(server.terminate)
        for site in sites:
            wait_until(lambda site=site: Client(site.port).get("/livez").status == 200, "a web", 90)
        yield *sites, redis


def member(site):
    client = Client(site.port)
    account = {"username": f"ann{free_port()}", "password": PASSWORD}
    assert client.post("/_allauth/browser/v1/auth/signup", account).status == 200
    return client, f"league:{client.post('/api/v1/leagues', {'name': 'Family'}).body['id']}"


def test_an_event_reaches_another_replica_and_the_stream_ends_with_the_account(replicas):
    first, second, _ = replicas
    ann, topic = member(first)
    with EventReader(ann, topic, second.port) as events:
        assert events.reply.status == 200
        first.call("config.base.live.publish", topic, {"far": 7})
        assert {"topic": topic, "data": {"far": 7}} in (events.next() for _ in range(2))
        assert ann.post("/api/v1/me/delete", {"password": PASSWORD}).status == 204
        while events.next():
            pass
    with EventReader(ann, topic, second.port) as events:
        assert events.reply.status == 401


def test_a_stream_past_the_limit_is_refused_until_one_is_closed(replicas):
    ann, topic = member(replicas[0])

    def status():
        with EventReader(ann, topic) as events:
            return events.reply.status

    with ExitStack() as stack:
        for _ in range(PLAYER_STREAMS):
            assert stack.enter_context(EventReader(ann, topic)).reply.status == 200
        assert status() == 429
        assert ann.get("/api/v1/me").status == 200
    wait_until(lambda: status() == 200, "a closed stream to be forgotten")


@pytest.mark.parametrize("replicas", ["redis"], indirect=True)
def test_while_redis_hangs_pages_are_told_to_look_for_themselves(replicas):
    first, second, redis = replicas
    ann, topic = member(first)
    with EventReader(ann, topic, second.port) as events:
        redis.process.send_signal(signal.SIGSTOP)
        try:
            assert [events.next() for _ in range(2)] == [{"topic": topic}] * 2
        finally:
            redis.process.send_signal(signal.SIGCONT)

        def is_heard_again():
            first.call("config.base.live.publish", topic, {"far": 9})
            return "data" in events.next()

        wait_until(is_heard_again, "events to come through Redis again", 60)
