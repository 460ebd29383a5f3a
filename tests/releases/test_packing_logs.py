import pytest

from tests.support.site import Site

pytestmark = pytest.mark.slow


def test_packing_goes_on_from_where_it_was_cut_short(tmp_path):
    site, lengths = Site(tmp_path), [0, 1, 200, 201, 1000, *[3] * 600]
    site.call("tests.support.old_logs.fill", lengths)
    assert site.call("tests.support.old_logs.fail_to_migrate", 1) == 500
    site.call("tests.support.old_logs.migrate")
    assert site.call("tests.support.old_logs.count_whole") == len(lengths)
