import json
import subprocess

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.core.management import call_command
from django.db import connections, transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.support.site import ROOT

API = ROOT / "frontend" / "src" / "api"
SCHEMA = json.loads((API / "openapi.json").read_text())
CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]


def test_the_front_ends_schema_and_types_are_current(client):
    advice = "Run `npm run api` in frontend/."
    assert client.get("/api/v1/schema").json() == SCHEMA, advice
    command = ["node_modules/.bin/openapi-typescript", "src/api/openapi.json", "--check"]
    result = subprocess.run([*command, "-o", API / "schema.d.ts"], cwd=ROOT / "frontend")
    assert result.returncode == 0, advice


def test_no_migration_is_missing(db):
    call_command("makemigrations", "--check", "--dry-run")


@pytest.fixture
def application(monkeypatch):
    """The site, kept from closing the connection that holds the test's transaction."""
    monkeypatch.setattr(connections["default"], "close_if_unusable_or_obsolete", lambda: None)
    return WSGIHandler()


@pytest.mark.slow
@pytest.mark.postgresql
def test_generated_requests_get_replies_that_fit_the_schema(application, world, ann, monkeypatch):
    monkeypatch.setattr("django.conf.settings.YUKON_RATE_LIMITS", False)
    schema = schemathesis.openapi.from_wsgi("/api/v1/schema", application)
    cookies = {name: cookie.value for name, cookie in ann.cookies.items()}
    # The WSGI client does not unzip a reply.
    headers = {"X-CSRFToken": cookies["csrftoken"], "Accept-Encoding": "identity"}
    answered = set()

    def fuzz(operation):
        cases = [operation.as_strategy(generation_mode=mode) for mode in GenerationMode]

        @settings(max_examples=12, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
        @given(st.one_of(cases), st.booleans())
        def call(case, aim_at_real_things):
            if aim_at_real_things:
                real = zip(case.path.split("/"), world.fill(case.path).split("/"), strict=True)
                case.path_parameters = {part[1:-1]: to for part, to in real if part != to}
            # An id such as "record" spells another route, which OpenAPI matches first.
            if case.path_parameters and case.formatted_path in SCHEMA["paths"]:
                return
            with transaction.atomic():
                response = case.call(cookies=cookies, headers=headers)
                transaction.set_rollback(True)
            case.validate_response(response, checks=CHECKS)
            if response.status_code < 300:
                answered.add(operation.label)

        call()

    for operation in schema.get_all_operations():
        fuzz(operation.ok())
    assert len(answered) > 20
