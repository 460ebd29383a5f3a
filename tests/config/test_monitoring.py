import json
import logging

import pytest
from django.contrib.sessions.middleware import SessionMiddleware
from django.db import connection
from django.test import Client
from prometheus_client.parser import text_string_to_metric_families

from config.base import metrics
from config.base.logs import JsonFormatter, TextFormatter
from config.base.store import store
from daily.boards.store import ensure_todays_boards

pytestmark = pytest.mark.postgresql


@pytest.mark.parametrize(("token", "offered"), [("", ""), ("", "Bearer "), ("right", "Bearer é")])
def test_metrics_need_the_token(client, settings, token, offered):
    settings.YUKON_METRICS_TOKEN = token
    assert client.get("/metrics", headers={"Authorization": offered}).status_code == 401


def test_metrics_count_requests_by_route_and_boards_ready(ann, settings):
    settings.YUKON_METRICS_TOKEN = "right"
    metrics.flush()
    store().backend.run("DELETE FROM total")
    ensure_todays_boards()
    for _ in range(2):
        ann.game(ann.new_game())

    text = ann.get("/metrics", headers={"Authorization": "Bearer right"}).content.decode()

    families = text_string_to_metric_families(text)
    values = {(s.name, *s.labels.values()): s.value for f in families for s in f.samples}
    assert values["yukon_request_seconds_count", "GET", "api/v1/games/<uuid:id>", "200"] == 2
    assert values["yukon_board_days_ready", "kings"] == 1
    assert values["yukon_solve_seconds_count", "hard", "winnable"] >= 1


def test_a_request_is_logged_with_its_id_and_without_its_secrets(guest, caplog):
    with caplog.at_level(logging.INFO, "yukon.requests"):
        response = guest.get("/api/v1/invites/s3cret?key=s3cret")
    line = JsonFormatter().format(caplog.records[-1])
    assert json.loads(line)["request_id"] == response["X-Request-ID"]
    assert json.loads(line)["status"] == 404
    assert "s3cret" not in line


SECRET = "9f3a61c07be2d845"


@pytest.mark.parametrize("formatter", [JsonFormatter, TextFormatter])
@pytest.mark.parametrize(
    ("path", "headers"),
    [
        (f"/api/v1/invites/{SECRET}", {}),
        (f"/join/{SECRET}", {}),
        (f"/previews/join/{SECRET}.jpg", {}),
        (f"/unsubscribe/{SECRET}", {}),
        (f"/account/reset?key=1%3A{SECRET}", {}),
        ("/_allauth/browser/v1/auth/password/reset", {"X-Password-Reset-Key": SECRET}),
    ],
)
def test_a_failure_that_quotes_a_secret_is_logged_without_it(
    db, caplog, monkeypatch, formatter, path, headers
):
    def fail(*_):
        raise ValueError(f"no row has {SECRET!r}")

    monkeypatch.setattr(SessionMiddleware, "process_response", fail)
    reply = Client(raise_request_exception=False).get(path, headers=headers)
    [line] = map(formatter().format, caplog.records)
    assert reply.status_code == 500
    assert "no row has '[hidden]'" in line
    assert SECRET not in line


def test_a_failed_request_is_logged_by_its_route(db, caplog):
    with connection.execute_wrapper(lambda *_: 1 / 0):
        Client(raise_request_exception=False).get("/unsubscribe/letters")
    [line] = map(JsonFormatter().format, caplog.records)
    assert json.loads(line)["message"] == "Internal Server Error: unsubscribe/<slug:token>"


@pytest.mark.parametrize("formatter", [JsonFormatter, TextFormatter])
def test_no_text_can_forge_a_log_line(formatter):
    record = logging.makeLogRecord({"msg": "ann\nERROR forged\x1b[2J"})
    assert formatter().format(record).isprintable()
