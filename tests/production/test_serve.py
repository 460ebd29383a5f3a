"""`yukon serve` on the embedded default."""

import signal

import psutil
import pytest

from tests.production.scenes import a_worker_reviews_a_game, keeps_playing, racing_copies_count_once
from tests.support.api import PASSWORD
from tests.support.client import Client
from tests.support.crowd import Crowd
from tests.support.mail_server import MailServer
from tests.support.servers import wait_until
from tests.support.site import Site, processes


def has_every_child(site):
    return len(psutil.Process(site.process.pid).children()) == 4


def still_running(family):
    return [p for p in family if p.is_running() and p.status() != psutil.STATUS_ZOMBIE]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site"), YUKON_MIN_MS_PER_MOVE="0") as running:
        wait_until(lambda: has_every_child(running), "the workers")
        yield running


def test_the_scheduler_makes_a_week_of_boards(site):
    wait_until(
        lambda: site.call("tests.support.site_data.count", "daily.Board") == 16, "the boards"
    )


def test_racing_copies_count_once(site):
    racing_copies_count_once(site)


def test_only_the_bulk_worker_gives_way(site):
    own = psutil.Process().nice()
    wait_until(lambda: any(each.nice() > own for each in processes(site, "bulk")), "its priority")
    assert {each.nice() for word in ("hints", "granian") for each in processes(site, word)} == {own}


def test_a_game_is_reviewed_while_the_mail_server_keeps_a_message_waiting(tmp_path):
    with MailServer() as server:
        server.scan_seconds = 600
        with Site(tmp_path, EMAIL_URL=server.url, YUKON_URL="http://localhost") as site:
            ann = Client(site.port)
            account = {"username": "ann", "password": PASSWORD, "email": "ann@example.org"}
            assert ann.post("/_allauth/browser/v1/auth/signup", account).status == 200
            wait_until(lambda: server.received, "the message")
            a_worker_reviews_a_game(site)
            assert "did not answer" not in site.log.read_text()


def test_a_busy_port_is_named_in_one_line(site):
    result = site.run("serve", "--port", str(site.port))
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert f"Port {site.port} is busy" in result.stderr


def test_every_child_that_dies_is_started_again(site):
    with Crowd(site, 3, pace=0.1) as crowd:
        keeps_playing(crowd)
        family = processes(site)
        for child in psutil.Process(site.process.pid).children():
            child.kill()
        wait_until(lambda: not still_running(family), "the orphans to be stopped")
        keeps_playing(crowd)
        a_worker_reviews_a_game(site)
    assert has_every_child(site)
    assert crowd.differences() == []


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT], ids=lambda stop: stop.name)
def test_stopping_leaves_no_process_behind(site, stop):
    with Site(site.folder) as second:
        wait_until(lambda: len(processes(second)) >= 7, "the workers and their children")
        family = processes(second)
        second.process.send_signal(stop)
        assert second.process.wait(30) == 0
        wait_until(lambda: not still_running(family), "the children to go", 5)
