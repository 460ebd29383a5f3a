import pytest

from tests.support.site import Site


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("YUKON_TIME_ZONE", "Mars/Olympus"),
        ("YUKON_DAILY_VARIANTS", "kings,klondike"),
        ("YUKON_MIN_MS_PER_MOVE", "-1"),
        ("YUKON_RATE_LIMITS", "maybe"),
        ("YUKON_SECRET_KEY", "changeme"),
        ("YUKON_URL", "example.org"),
        ("DATABASE_URL", "mysql://localhost/yukon"),
    ],
)
def test_a_bad_setting_is_named_in_one_line(tmp_path, name, value):
    result = Site(tmp_path, **{name: value}).run("check")
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert name in result.stderr


@pytest.mark.slow
def test_the_deployment_check_is_clean_behind_tls(tmp_path):
    site = Site(tmp_path, YUKON_URL="https://yukon.example.org")
    assert "no issues" in site.yukon("check", "--deploy", "--fail-level", "WARNING")


def test_a_secret_key_is_made_for_the_owners_eyes_alone(settings):
    key_file = settings.YUKON_DATA_DIR / "secret-key"
    assert key_file.read_text() == settings.SECRET_KEY
    assert key_file.stat().st_mode & 0o777 == 0o600


def test_plain_http_works_under_a_home_networks_name(guest):
    guest.defaults["HTTP_HOST"] = "kitchen-pi.local:8000"
    guest.defaults["HTTP_ORIGIN"] = "http://kitchen-pi.local:8000"
    assert guest.game(guest.new_game())["status"] == "playing"
    assert not guest.cookies["sessionid"]["secure"]


@pytest.mark.parametrize(
    ("path", "source"),
    [("/", "self"), ("/admin/login/", "self"), ("/api/docs", "self"), ("/api/v1/me", "none")],
)
def test_the_content_security_policy_is_strict(guest, path, source):
    policy = guest.get(path)["Content-Security-Policy"]
    assert f"default-src '{source}'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
