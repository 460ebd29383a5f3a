import runpy

import pytest

from config.settings import accounts, site


@pytest.fixture
def read_settings(monkeypatch):
    def read(rate_limits):
        monkeypatch.setattr(site, "YUKON_RATE_LIMITS", rate_limits)
        return runpy.run_path(accounts.__file__)

    return read


@pytest.mark.slow
@pytest.mark.parametrize(("rate_limits", "last_status"), [(True, 429), (False, 400)])
def test_a_classroom_fits_the_sign_up_limit_and_the_switch_lifts_it(
    read_settings, visit, settings, rate_limits, last_status
):
    settings.ACCOUNT_RATE_LIMITS = read_settings(rate_limits=rate_limits)["ACCOUNT_RATE_LIMITS"]
    statuses = [
        visit(HTTP_X_FORWARDED_FOR=f"192.0.2.{n}").allauth("POST", "auth/signup").status_code
        for n in range(151)
    ]
    assert statuses == [400] * 150 + [last_status]
