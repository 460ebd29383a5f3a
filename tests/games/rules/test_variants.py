"""The page and the solver cannot import the table of variants, so their copies are checked."""

import pytest

from games.rules.variants import VARIANTS, variants_json
from solver.position import RULES
from tests.support.site import ROOT


def test_the_pages_table_is_up_to_date():
    written = (ROOT / "frontend" / "src" / "rules" / "variants.json").read_text()
    assert written.strip() == variants_json(), "Run: npm --prefix frontend run api"


def test_the_solver_knows_every_variant_and_no_other():
    assert list(RULES) == list(VARIANTS)


@pytest.mark.parametrize("name", VARIANTS)
def test_the_solver_plays_by_the_variants_rules(name):
    variant, rules = VARIANTS[name], RULES[name]
    assert rules.hides_cards == variant.hides_cards
    assert rules.any_card_fills == variant.any_card_fills
    assert rules.by_suit == variant.by_suit
    assert rules.wraps == variant.king_builds_on_ace == (not variant.has_foundations)


@pytest.mark.parametrize("name", VARIANTS)
def test_a_variant_has_what_the_page_shows(name):
    variant = VARIANTS[name]
    assert variant.tile
