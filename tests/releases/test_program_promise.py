"""Commands, flags, settings, tasks and Python names that a release offered are still there."""

import json
from pathlib import Path

import pytest

from daily import moderation
from tests.releases.surface import breaks, surface

RELEASED = sorted(Path(__file__).parent.glob("*/surface.json"))


@pytest.mark.parametrize("released", RELEASED, ids=lambda path: path.parent.name)
def test_nothing_that_a_release_offered_is_gone(released):
    assert breaks(json.loads(released.read_text()), surface()) == set()


def test_a_lost_name_a_moved_argument_or_a_new_demand_would_be_noticed(monkeypatch):
    before = surface()

    def disqualify(reason, entry, judge):
        pass

    disqualify.__module__ = moderation.__name__
    monkeypatch.setattr(moderation, "disqualify", disqualify)
    monkeypatch.delattr(moderation, "unban")
    assert breaks(before, surface()) >= {
        "daily.moderation.unban",
        "daily.moderation.disqualify takes entry in place 0",
        "daily.moderation.disqualify needs judge",
    }
