"""What only the real web server can show: how bodies and replies travel over its connections."""

import json
import resource
import socket
import sys
import time
from contextlib import ExitStack, contextmanager
from http.client import HTTPConnection

import pytest

from config.ops import supervisor
from tests.support.client import Client
from tests.support.servers import wait_until
from tests.support.site import ROOT, Site

TOKEN = "a" * 32
HEADERS = {"Content-Type": "application/json", "Cookie": f"csrftoken={TOKEN}", "X-CSRFToken": TOKEN}
NEW_GAME = b'{"variant": "easy"}'


@contextmanager
def serving(site, *command):
    site.create_tables()
    web = site.spawn(*command, PYTHONPATH=str(ROOT))
    try:
        wait_until(site.is_ready, "the web server to start", 120)
        yield site
    finally:
        web.terminate()
        web.wait(30)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("site"))
    as_from_a_shell = ("sh", "-c", 'ulimit -Sn 1024 && exec "$@"', "sh")
    with serving(
        site,
        *as_from_a_shell,
        sys.executable,
        "-m",
        *supervisor.web_command("127.0.0.1", site.port),
    ):
        yield site


def moves_are_answered(site):
    client = Client(site.port)
    game = client.post("/api/v1/games", {"variant": "easy"}).body
    path = f"/api/v1/games/{game['id']}/actions"
    return client.post(path, {"version": 0, "actions": ["pause"]}).body["version"] == 1


@pytest.fixture
def post(site):
    """Each reply is followed by another request, which the same client must be able to make."""
    connection = HTTPConnection("127.0.0.1", site.port, timeout=30)

    def post(path, body, headers=()):
        connection.request("POST", f"/api/v1/{path}", body, HEADERS | dict(headers))
        response = connection.getresponse()
        reply = json.loads(response.read())
        connection.request("GET", "/livez")
        assert json.loads(connection.getresponse().read()) == {"status": "ok"}
        return response.status, reply.get("code")

    yield post
    connection.close()


def test_a_chunked_body_is_read_up_to_the_limit(post):
    assert post("games", iter([NEW_GAME[:5], NEW_GAME[5:].ljust(65531)])) == (201, None)
    assert post("games", iter([NEW_GAME.ljust(65537)])) == (413, "request_too_large")


def test_a_body_that_no_view_reads_does_not_break_the_connection(post):
    def late_body():
        time.sleep(0.2)
        yield b"{}"

    reply = post("daily/today/kings/play", late_body(), {"Content-Length": "2"})
    assert reply == (401, "not_authenticated")


def test_a_body_over_the_limit_is_refused_without_waiting_for_it(post):
    assert post("games", None, {"Content-Length": str(10**10)}) == (413, "request_too_large")


@pytest.mark.parametrize("parameter", ["charset=utf-8", "charset=hex", "name*=bogus'en'%ff"])
def test_parameters_of_the_content_type_change_nothing(post, parameter):
    headers = {"Content-Type": f"application/json; {parameter}"}
    assert post("games?from=script", NEW_GAME, headers) == (201, None)


def test_stalled_bodies_and_idle_connections_hold_up_nobody(site):
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(8192, hard), hard))
    head = "POST /api/v1/games HTTP/1.1\r\nHost: x\r\nContent-Length: 100\r\n\r\n{"
    with ExitStack() as stack:

        def connect():
            return stack.enter_context(socket.create_connection(("127.0.0.1", site.port), 30))

        for _ in range(200):
            connect().sendall(head.encode())
        for _ in range(5000):
            connect()
        assert moves_are_answered(site)


def test_a_download_and_a_static_file_come_whole(site):
    client = Client(site.port)
    account = {"username": "ann", "password": "aurora-over-dawson"}
    assert client.post("/_allauth/browser/v1/auth/signup", account).status == 200
    client.post("/api/v1/games", {"variant": "easy"})
    connection = HTTPConnection("127.0.0.1", site.port, timeout=30)

    connection.request(
        "GET", "/api/v1/me/data", None, {"Cookie": f"sessionid={client.cookies['sessionid']}"}
    )
    download = connection.getresponse()
    assert (download.chunked, len(json.load(download)["games"])) == (True, 1)

    connection.request("GET", "/static/yukon/theme.css")
    assert connection.getresponse().read() == (ROOT / "config/static/yukon/theme.css").read_bytes()


def test_the_wsgi_entry_point_serves_too(tmp_path):
    site = Site(tmp_path)
    granian = (sys.executable, "-m", "granian", "--interface", "wsgi", "--port", str(site.port))
    with serving(site, *granian, "config.wsgi:application"):
        assert moves_are_answered(site)
