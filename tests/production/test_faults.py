"""Each fault strikes the compose file's processes while people are playing."""

import json
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import datetime, timedelta

import psutil
import pytest
import requests
from prometheus_client.parser import text_string_to_metric_families

from tests.production.deployment import Deployment
from tests.production.scenes import a_worker_reviews_a_game, keeps_playing, racing_copies_count_once
from tests.support.api import PASSWORD
from tests.support.client import Client
from tests.support.crowd import Crowd
from tests.support.player import BOARD
from tests.support.racer import gather
from tests.support.servers import Postgresql, Redis, wait_until
from tests.support.stream import EventReader

AUTH = "/_allauth/browser/v1/auth"
UNSOLVED = "games_deal WHERE pending_seconds IS NOT NULL"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    for server in (Postgresql, Redis):
        if not server.is_installed():
            pytest.skip(server.MISSING)
    folder = tmp_path_factory.mktemp("deployment")
    with (
        Postgresql() as postgresql,
        Redis() as redis,
        Deployment(folder, postgresql, redis) as deployment,
    ):
        deployment.call("daily.boards.store.ensure_coming_boards")
        yield deployment


@contextmanager
def people_playing(site):
    with Crowd(site, 3, pace=0.1) as crowd:
        keeps_playing(crowd)
        yield crowd
        keeps_playing(crowd)
    assert crowd.differences() == []


def statuses(crowd):
    return {status for _, status, _ in crowd.replies}


def next_midnight(site):
    return site.now().replace(hour=0, minute=0, second=0, microsecond=0) + timedelta(days=1)


def wait_for_boards(site, midnight):
    last_day = midnight.date() + timedelta(days=7)
    wait_until(lambda: site.count(f"daily_board WHERE date = '{last_day}'") == 2, "the boards")
    assert site.count(f"daily_board WHERE date >= '{midnight.date()}'") == 16


def test_racing_copies_count_once(site):
    racing_copies_count_once(site)


def test_logs_and_metrics_follow_a_request_into_a_worker(site):
    a_worker_reviews_a_game(site)

    def counted():
        headers = {"Authorization": "Bearer metrics-token"}
        text = requests.get(f"{site.url}/metrics", headers=headers, timeout=30).text
        families = text_string_to_metric_families(text)
        return {family.name for family in families if any(s.value for s in family.samples)}

    wanted = {f"yukon_{name}_seconds" for name in ("request", "queue_delay", "solve")}
    wait_until(lambda: counted() >= wanted | {"yukon_board_days_ready"}, "the metrics")

    def a_task_has_its_requests_id():
        """Tried again, since a task is logged after its work, and a sweep may have queued it."""
        a_worker_reviews_a_game(site)
        whole = [line for line in site.log.read_text().splitlines() if line[:1] + line[-1:] == "{}"]
        lines = [json.loads(line) for line in whole]
        asked = {line["request_id"] for line in lines if line.get("route", "").endswith("/review")}
        return asked & {
            line["request_id"] for line in lines if "review_opened_games" in line["message"]
        }

    wait_until(a_task_has_its_requests_id, "a task's line in the log")


def test_killed_web_processes_lose_nothing(site):
    with people_playing(site) as crowd:
        [server] = site.processes("web")
        for child in psutil.Process(server.pid).children():
            child.kill()
        keeps_playing(crowd)
        site.kill("web")
        site.start("web")
    assert 0 in statuses(crowd)


def test_the_work_of_a_worker_killed_in_mid_task_gets_done(site):
    with people_playing(site) as crowd:
        site.kill("bulk")
        site.call("tests.support.site_data.queue_hard_deals", 200, 0.05)
        site.start("bulk")
        wait_until(lambda: site.count(UNSOLVED) < 200, "the task to begin")
        site.kill("bulk")
        site.kill("hints")
        assert site.count(UNSOLVED) > 0
        keeps_playing(crowd)

        site.start("bulk")
        site.start("hints")
        site.set_clock(site.now() + timedelta(minutes=1))
        wait_until(lambda: site.count(UNSOLVED) == 0, "the sweep", 120)
    assert site.count("games_deal WHERE source = 'imported' AND verdict <> ''") == 200


def test_a_scheduler_killed_across_midnight_catches_up(site):
    midnight = next_midnight(site)
    with people_playing(site) as crowd:
        site.kill("beat")
        site.set_clock(midnight + timedelta(minutes=5))
        today = midnight.date().isoformat()
        wait_until(lambda: Client(site.port).get(BOARD).body["date"] == today, "the new board")
        site.start("beat")
        wait_for_boards(site, midnight)
    assert statuses(crowd) <= {200, 201}


def test_two_schedulers_make_one_set_of_boards_at_midnight(site):
    midnight = next_midnight(site)
    site.kill("beat")
    site.set_clock(midnight - timedelta(minutes=4))
    for _ in range(2):
        site.start("beat")
        site.wait_until_healthy("beat")
    with people_playing(site):
        assert site.count(f"daily_board WHERE date >= '{midnight.date()}'") == 14
        site.set_clock(midnight)
        wait_for_boards(site, midnight)
    assert site.count("games_deal WHERE source = 'daily'") == site.count("daily_board")


@contextmanager
def killed(redis):
    redis.kill()
    try:
        yield
    finally:
        redis.start()


@contextmanager
def hung(redis):
    redis.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        redis.process.send_signal(signal.SIGCONT)


@contextmanager
def flushed(redis):
    redis.client.flushall()
    yield


@pytest.mark.parametrize("fault", [killed, hung, flushed])
def test_the_site_works_without_redis(site, fault):
    account = {"username": f"was_{fault.__name__}", "password": PASSWORD}
    assert Client(site.port).post(f"{AUTH}/signup", account).status == 200
    site.call("tests.support.site_data.queue_work_for_later")
    wait_until(lambda: not site.redis.client.llen("bulk"), "the worker to hold a message")

    with people_playing(site) as crowd, fault(site.redis):
        client = Client(site.port)
        assert client.post(f"{AUTH}/login", account).status == 200
        assert client.post(f"{BOARD}/play").status == 201
        assert client.get(f"{BOARD}/leaderboard").body["me"]["state"] == "playing"
        assert client.post("/api/v1/games", {"variant": "hard", "winnable": True}).status == 201

        stranger = Client(site.port)
        wrong = account | {"password": "a guess"}
        wait_until(lambda: "too_many" in str(stranger.post(f"{AUTH}/login", wrong).body), "a lock")
        assert stranger.post(f"{AUTH}/login", account).status == 400
        keeps_playing(crowd)

    assert statuses(crowd) <= {200, 201}
    assert [worker.poll() for worker in site.processes("bulk")] == [None]
    a_worker_reviews_a_game(site)


def test_a_race_keeps_its_moves_places_and_times_with_no_worker_no_redis_and_a_killed_web(site):
    first, second, slow = racers = gather(site.port, 3)
    for worker in ("hints", "bulk"):
        site.kill(worker)
    first.start()
    site.set_clock(datetime.fromisoformat(first.race["starts_at"]) - timedelta(seconds=1))
    with EventReader(slow.client, f"race:{first.race['code']}") as events:
        while slow.read()["state"] == "countdown":
            assert events.next()
    wait_until(lambda: all(racer.read()["game"] for racer in racers), "the start")
    line = site.call("tests.support.race_data.lines")[first.race["code"]]

    def play(racer, moves):
        for move in moves:
            racer.act(move)
            time.sleep(0.02)

    with ThreadPoolExecutor() as threads:
        games = [threads.submit(play, racer, line[:-1]) for racer in racers]
        wait_until(lambda: first.version > 3, "a few moves")
        site.kill("web")
        site.start("web")
    assert [game.result() for game in games] == [None] * 3
    assert all(0 in racer.failures for racer in racers)

    with EventReader(slow.client, f"race:{slow.race['code']}") as events:
        first.act(line[-1])
        moves = (
            event.get("data", {}).get(str(first.own["id"])) for event in iter(events.next, None)
        )
        assert any(move and move["how_far"] == 100 for move in moves)
    with hung(site.redis):
        second.act(line[-1])
        ends_at = slow.read()["ends_at"]
        assert [player["place"] for player in slow.race["players"]] == [1, 2, None]
        site.set_clock(datetime.fromisoformat(ends_at))
        wait_until(lambda: slow.read()["state"] == "over", "the end")

    assert slow.race["ends_at"] == ends_at
    assert [(player["place"], player["version"]) for player in slow.race["players"]] == [
        (1, len(line)),
        (2, len(line)),
        (3, len(line) - 1),
    ]
    for worker in ("hints", "bulk"):
        site.start(worker)


def test_a_database_restart_asks_for_patience_and_loses_nothing(site):
    with people_playing(site) as crowd:
        site.postgresql.stop("immediate")
        try:
            client = Client(site.port, crowd.players[0].client.cookies["sessionid"])
            login = client.post(f"{AUTH}/login", {"username": "ann", "password": PASSWORD})
            for reply in (client.get("/healthz"), client.get(BOARD), login):
                assert (reply.status, reply.retry_after) == (503, "2")
            assert client.get("/livez").status == 200
            wait_until(lambda: 503 in statuses(crowd), "a player to be turned away")
        finally:
            site.postgresql.start()
    assert statuses(crowd) == {200, 201, 503}
    a_worker_reviews_a_game(site)
