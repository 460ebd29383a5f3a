from types import SimpleNamespace

import pytest


@pytest.fixture(scope="package")
def history(site):
    """A closed board's `date`, its `slowest` ranked winner, their league, and today's `line`."""
    return SimpleNamespace(**site.call("tests.browser.site.site_data.make_history"))
