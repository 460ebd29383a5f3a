"""The Python names that a release's user docs showed."""

import pkgutil

import pytest

NAMES = {
    "accounts.addresses": "verified_address",
    "accounts.mail": "send",
    "config.base.admin.acts": "Act",
    "config.base.live": "publish",
    "config.base.live.topics": "register",
    "config.base.site_name": "site_name",
    "config.celery": "app",
    "daily.moderation": "approve withdraw_approval disqualify reinstate ban unban repair_streak",
    "daily.results": "revising withdraw_player unrank_board",
    "daily.scheduling": "schedule regenerate swap set_title delete_board void",
    "games.rules": "DECK FOUNDATION VARIANTS Card IllegalMoveError Move NotationError Position "
    "Variant check_position deal_out how_far legal_moves makes_progress parse_move "
    "parse_position play player_view",
    "solver": "solve odds grade is_fair fair_tries play_carefully GRADED_VARIANTS",
}


@pytest.mark.parametrize("module", NAMES)
def test_they_can_still_be_imported(module):
    for name in NAMES[module].split():
        assert pkgutil.resolve_name(f"{module}:{name}") is not None
