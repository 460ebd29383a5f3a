"""The site behind the very Caddyfile that Compose runs, and behind the manual's nginx."""

import json
import re
import shutil
from contextlib import contextmanager

import psutil
import pytest
import requests
import trustme

from tests.production.deployment import compose_services
from tests.support.api import PASSWORD
from tests.support.servers import free_port, wait_until
from tests.support.site import ROOT, Site

# Debian keeps it off an ordinary user's PATH.
NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Set up as .env.example says for HTTPS."""
    example = (ROOT / ".env.example").read_text()
    chosen = dict(re.findall(r"^#(COMPOSE_PROFILES|YUKON_PROXY_COUNT)=(.*)", example, re.M))
    assert [chosen["COMPOSE_PROFILES"]] == compose_services()["caddy"]["profiles"]
    variables = {"YUKON_WEB_PROCESSES": "1", "YUKON_LOG_LEVEL": "info", "YUKON_POOL_SIZE": "0"}
    site = Site(tmp_path_factory.mktemp("https"), **chosen, **variables)
    site.https_port, site.http_port = free_port(), free_port()
    site.environment["YUKON_URL"] = f"https://localhost:{site.https_port}"
    site.environment["YUKON_DAILY_VARIANTS"] = "easy"
    with site:
        yield site


@contextmanager
def running(site, *command, **variables):
    def listening():
        assert process.poll() is None, site.log.read_text()
        links = psutil.Process(process.pid).net_connections("tcp")
        found = {tuple(link.laddr) for link in links if link.status == psutil.CONN_LISTEN}
        return len(found) >= 2 and found

    process = site.spawn(*map(str, command), **variables)
    try:
        expected = {("127.0.0.1", port) for port in (site.http_port, site.https_port)}
        assert wait_until(listening, "the proxy to listen") == expected
        yield
    finally:
        process.kill()
        process.wait()


@contextmanager
def caddy(site, folder):
    if not shutil.which("caddy"):
        pytest.skip("Caddy is not installed")
    # Its own authority, so that it asks no public one, and on loopback alone.
    options = f"local_certs\ndefault_bind 127.0.0.1\nhttp_port {site.http_port}"
    service = compose_services(YUKON_URL=site.environment["YUKON_URL"])["caddy"]
    file = ROOT / service["volumes"][0].partition(":")[0]
    assert "\tskip_install_trust\n" in file.read_text()
    variables = service["environment"] | {
        "CADDY_OPTIONS": options,
        "CADDY_TRUSTED_PROXIES": "",
        "YUKON_UPSTREAM": f"127.0.0.1:{site.port}",
        "XDG_DATA_HOME": str(folder),
        "XDG_CONFIG_HOME": str(folder),
    }
    with running(site, "caddy", "run", "--config", file, "--adapter", "caddyfile", **variables):
        yield folder / "caddy/pki/authorities/local/root.crt"


@contextmanager
def nginx(site, folder):
    if not NGINX:
        pytest.skip("nginx is not installed")
    authority = trustme.CA()
    certificate = authority.issue_cert("localhost")
    authority.cert_pem.write_to_path(folder / "root.crt")
    certificate.cert_chain_pems[0].write_to_path(folder / "fullchain.pem")
    certificate.private_key_pem.write_to_path(folder / "privkey.pem")
    example = re.search("```nginx(.*?)```", (ROOT / "docs/hosts/README.md").read_text(), re.S)[1]
    for theirs, ours in {
        "/etc/letsencrypt/live/yukon.example.org": folder,
        "yukon.example.org": "localhost",
        ":8000;": f":{site.port};",
        "listen 80;": f"listen 127.0.0.1:{site.http_port};",
        "listen 443 ": f"listen 127.0.0.1:{site.https_port} ",
    }.items():
        example = example.replace(theirs, str(ours))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = " ".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; error_log stderr; events {{}}\n"
        f"http {{ access_log off; {scratch}\n{example} }}"
    )
    with running(site, NGINX, "-e", "stderr", "-c", folder / "nginx.conf"):
        yield folder / "root.crt"


@pytest.mark.parametrize("proxy", [caddy, nginx])
def test_a_player_signs_up_plays_and_hears_live_events_over_https(site, tmp_path, proxy):
    url = site.environment["YUKON_URL"]

    def post(path, **body):
        headers = {"X-CSRFToken": browser.cookies["csrftoken"], "Origin": url}
        reply = browser.post(url + path, json=body, headers=headers, timeout=30)
        assert reply.ok, reply.text
        return reply.json()

    def has_certificate():
        try:
            return browser.get(f"{url}/api/v1/me", timeout=30).ok
        except OSError:
            return False

    with proxy(site, tmp_path) as root, requests.Session() as browser:
        browser.trust_env, browser.verify = False, str(root)
        browser.headers["X-Forwarded-For"] = "192.0.2.1"
        wait_until(has_certificate, "a certificate")

        plain = browser.get(f"http://localhost:{site.http_port}/learn", allow_redirects=False)
        assert re.fullmatch(r"https://localhost(:\d+)?/learn", plain.headers["Location"])
        page = browser.get(f"{url}/learn")
        assert f'<link rel="canonical" href="{url}/learn">' in page.text
        assert "Strict-Transport-Security" in page.headers

        post("/_allauth/browser/v1/auth/signup", username=proxy.__name__, password=PASSWORD)
        assert all(cookie.secure for cookie in browser.cookies)
        game = post("/api/v1/games", variant="easy")
        assert post(f"/api/v1/games/{game['id']}/actions", version=0, actions=["pause"])["paused"]

        code = post("/api/v1/races", variant="easy")["code"]
        with browser.get(f"{url}/api/v1/live?topics=race:{code}", stream=True, timeout=20) as live:
            post(f"/api/v1/races/{code}/leave")
            event = next(line for line in live.iter_lines() if line.startswith(b"data:"))
        assert json.loads(event.removeprefix(b"data:"))["topic"] == f"race:{code}"

        # As large as a deal file may be. It gets through, to be refused for its missing token.
        upload = browser.post(f"{url}/admin/login/", files={"file": bytes(5 * 2**20)})
        assert upload.status_code == 403

    log = site.log.read_text()
    assert set(re.findall(r'"route": "api/v1/games".*"address": "(.*?)"', log)) == {"127.0.0.1"}
    assert "yukon.setup" not in log
