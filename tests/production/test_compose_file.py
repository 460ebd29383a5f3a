import os
import re
import shutil
import subprocess
import threading
from contextlib import suppress
from wsgiref.simple_server import make_server

import pytest
import requests
import yaml

from tests.production.deployment import COMPOSE_FILE, compose_services
from tests.support.servers import free_port, wait_until
from tests.support.site import ROOT


@pytest.fixture
def check_file():
    candidates = [["docker-compose"], ["docker", "compose"]]
    for command in (command for command in candidates if shutil.which(command[0])):
        if subprocess.run([*command, "version"], capture_output=True).returncode == 0:
            arguments = ["-f", COMPOSE_FILE, "--env-file", ROOT / ".env.example", "config", "-q"]
            return lambda command=command, arguments=arguments, **secrets: subprocess.run(
                [*command, *arguments], env=os.environ | secrets, capture_output=True, text=True
            )
    return pytest.skip("Docker Compose is not installed")


def test_the_file_is_valid_once_both_secrets_are_given(check_file):
    result = check_file(YUKON_SECRET_KEY="a", POSTGRES_PASSWORD="b")
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("given", ["YUKON_SECRET_KEY", "POSTGRES_PASSWORD"])
def test_neither_secret_has_a_default(check_file, given):
    assert "set it in .env" in check_file(**{given: "a"}).stderr


def test_only_the_web_port_is_published_unless_the_https_profile_is_chosen():
    published = {
        name: service.get("profiles")
        for name, service in compose_services().items()
        if "ports" in service
    }
    assert published == {"web": None, "caddy": ["https"]}


def test_no_other_machine_can_bypass_the_proxy_unless_the_host_opens_the_port():
    assert compose_services()["web"]["ports"] == ["127.0.0.1:8000:8000"]
    assert compose_services(YUKON_PORT="8000")["web"]["ports"] == ["8000:8000"]


def test_ipv6_players_reach_the_containers_under_their_own_addresses():
    assert yaml.safe_load(COMPOSE_FILE.read_text())["networks"]["default"]["enable_ipv6"]
    assert " --host :: " in compose_services()["web"]["command"]


@pytest.mark.parametrize(
    ("cdn", "forwarded"),
    [("", "127.0.0.1"), ("127.0.0.0/8 2001:db8::/32", "192.0.2.1, 127.0.0.1")],
)
def test_caddy_believes_only_the_named_cdn_and_logs_no_secret(tmp_path, cdn, forwarded):
    if not shutil.which("caddy"):
        pytest.skip("Caddy is not installed")

    def echo(environ, start_response):
        start_response("200 OK", [])
        return [environ["HTTP_X_FORWARDED_FOR"].encode()]

    def get():
        headers = {"X-Forwarded-For": "192.0.2.1", "Referer": f"{url}/join/s3cret"}
        with suppress(requests.ConnectionError), requests.Session() as browser:
            browser.trust_env = False
            reply = browser.get(f"{url}/unsubscribe/s3cret", headers=headers, timeout=30)
            return reply.status_code, reply.text

    url, log = f"http://127.0.0.1:{free_port()}", tmp_path / "log"
    site = make_server("127.0.0.1", 0, echo)
    threading.Thread(target=site.handle_request, daemon=True).start()
    variables = compose_services(
        YUKON_URL=url, CADDY_OPTIONS="default_bind 127.0.0.1", CADDY_TRUSTED_PROXIES=cdn
    )["caddy"]["environment"]
    variables = {name: value or "" for name, value in variables.items()}
    variables |= dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path))
    variables["YUKON_UPSTREAM"] = f"127.0.0.1:{site.server_port}"
    command = ["caddy", "run", "--config", ROOT / "config/ops/Caddyfile"]
    with (
        log.open("w") as file,
        subprocess.Popen(command, env=os.environ | variables, stderr=file) as caddy,
    ):
        try:
            assert wait_until(get, "Caddy") == (200, forwarded)
            site.server_close()
            assert get()[0] == 502
            wait_until(lambda: '"status":502' in log.read_text(), "the log")
        finally:
            caddy.kill()
    assert "s3cret" not in log.read_text()


def test_every_lasting_service_is_watched_and_restarted():
    for name, service in compose_services().items():
        if name != "migrate":
            assert (service["restart"], "healthcheck" in service) == ("unless-stopped", True)


def test_log_options_name_the_driver_that_they_are_for():
    logging = [
        service["logging"] for service in compose_services().values() if "logging" in service
    ]
    assert {each.get("driver") for each in logging} == {"json-file"}


def test_the_database_password_is_in_no_url():
    environment = compose_services(POSTGRES_PASSWORD="a/b")["web"]["environment"]
    assert [name for name, value in environment.items() if "a/b" in str(value)] == ["PGPASSWORD"]


def test_every_setting_is_documented_and_reaches_the_containers():
    sources = " ".join(path.read_text() for path in (ROOT / "config" / "settings").glob("*.py"))
    settings = set(re.findall(r'environment\.\w+\(\s*"([A-Z_]+)"|\btext\("(YUKON_\w+)"', sources))
    names = {name for pair in settings for name in pair if name}
    manual = (ROOT / "docs/hosts/settings.md").read_text()
    assert {name for name in names if f"`{name}`" not in manual} == set()
    for_development = {"YUKON_APP_DIR", "YUKON_DEBUG"}
    assert {name for name in names if name not in COMPOSE_FILE.read_text()} == for_development
