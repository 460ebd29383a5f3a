"""What only the real web server can show: how bodies travel over one connection."""

import json
import time
from http.client import HTTPConnection

import pytest

from config.ops.serving import processes
from tests.support.servers import wait_until
from tests.support.site import ROOT, Site

TOKEN = "a" * 32
HEADERS = {"Content-Type": "application/json", "Cookie": f"csrftoken={TOKEN}", "X-CSRFToken": TOKEN}
NEW_GAME = b'{"variant": "easy"}'


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("site"))
    site.yukon("migrate")
    web = site.spawn(*processes.web("127.0.0.1", site.port), PYTHONPATH=str(ROOT))
    try:
        wait_until(site.is_ready, "the web server to start", 120)
        yield site
    finally:
        web.terminate()
        web.wait(30)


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
