import json
import re

import pytest

from games.deals import pool
from games.models import Deal
from tests.support.admin import logged, words
from tests.support.deals import stored_deal

pytestmark = pytest.mark.postgresql

DEALS = "/admin/games/deal/"


def test_deals_are_filtered_by_variant_verdict_grade_and_use(editor, guest):
    unused, lost, retired = stored_deal(), stored_deal("lost"), stored_deal(index=1)
    easy, shared = stored_deal(variant="easy"), stored_deal(index=2)
    Deal.objects.filter(pk=retired.pk).update(retired=True, grade="")
    Deal.objects.filter(pk=shared.pk).update(grade="")
    Deal.objects.filter(pk=easy.pk).update(pooled=True)
    guest.new_game(deal=shared.code)
    guest.new_game()
    shuffled = Deal.objects.latest("pk")

    assert editor.listed(DEALS, variant__exact="easy") == [easy]
    assert editor.listed(DEALS, verdict="lost") == [lost]
    assert editor.listed(DEALS, verdict="none") == [shuffled]
    assert editor.listed(DEALS, grade__exact=unused.grade) == [unused]
    assert editor.listed(DEALS, use="unused") == [lost, unused]
    assert editor.listed(DEALS, use="played") == [shuffled, shared]
    assert editor.listed(DEALS, use="pool") == [easy]
    assert editor.listed(DEALS, use="retired") == [retired]


def test_a_deal_is_found_by_its_number_code_or_link(editor):
    deal, _ = stored_deal(), stored_deal(index=1)
    for term in (deal.pk, f"Deal {deal.pk}", deal.code, f"https://example.org/deal/{deal.code}"):
        assert editor.listed(DEALS, q=term) == [deal]
    assert editor.listed(DEALS, q="9" * 30) == []


def test_a_deals_page_draws_every_card_and_holds_each_step_of_the_solution(editor):
    deal = stored_deal()
    html = editor.open(deal).text
    cards = re.findall(r'class="(card[^"]*)" data-card="(..)"', html)
    assert [card for _, card in cards] == re.findall(r"\w\w", deal.position)
    assert sum("down" in classes for classes, _ in cards) == 21
    frames = json.loads(re.search(r'id="frames"[^>]*>(.*?)</script>', html)[1])
    assert [frame["moved"] for frame in frames[1:]] == [move.card for move in deal.moves]
    assert sorted(len(pile.split()) for pile in frames[-1]["piles"]) == [0, 0, 0, 13, 13, 13, 13]


def test_a_retired_deal_leaves_its_pool_and_can_be_brought_back(editor):
    deal = stored_deal(variant="easy")
    Deal.objects.update(pooled=True)
    assert "Retired 1 deal." in editor.press(deal, "Retire", why="Too dull")
    assert pool.take("easy") != deal
    editor.press(deal, "Bring back")
    assert editor.listed(DEALS, use="pool") == [deal]
    assert logged(deal) == [("edith", "Retired. Why: Too dull"), ("edith", "Brought back.")]


def test_a_pool_deal_that_was_dealt_or_played_is_not_brought_back_into_the_pool(editor, guest):
    dealt, played = stored_deal(), stored_deal(index=1)
    Deal.objects.update(source="pool")
    Deal.objects.filter(pk=played.pk).update(pooled=True)
    editor.choose(DEALS, "retire", [dealt, played], why="")
    guest.new_game(deal=played.code)
    editor.choose(DEALS, "restore", [dealt, played], why="")
    assert editor.listed(DEALS, use="played") == [played, dealt]


def test_an_act_on_many_passes_over_those_it_does_not_apply_to(editor):
    deals = [stored_deal(index=index) for index in range(3)]
    editor.press(deals[0], "Retire")
    assert "does not apply to 1 more" in words(editor.choose(DEALS, "retire", deals))
    assert Deal.objects.filter(retired=True).count() == 1
    assert "Retired 2 deals." in words(editor.choose(DEALS, "retire", deals, why=""))
    assert Deal.objects.filter(retired=True).count() == 3


def test_an_export_reads_back_to_the_same_deals(editor):
    deals = [stored_deal(), stored_deal("lost")]
    exported = editor.choose(DEALS, "export", deals)
    assert exported["Content-Disposition"] == 'attachment; filename="kings-deals.txt"'
    assert exported.text.splitlines() == [deal.position for deal in deals]
    again = editor.press(DEALS, "Import deals", variant="kings", text=exported.text)
    assert "Imported 0 new deals. 2 were already stored." in again


def test_two_variants_are_not_exported_in_one_file(editor):
    deals = [stored_deal(), stored_deal(variant="easy")]
    assert "Filter by variant first." in words(editor.choose(DEALS, "export", deals))


@pytest.mark.parametrize("page", ["add/", "{}/change/", "{}/delete/"])
def test_nobody_edits_or_deletes_a_deal_by_hand(owner, page):
    deal = stored_deal("lost")
    response = owner.submit(DEALS + page.format(deal.pk), verdict="winnable", post="yes")
    assert response.status_code == 403
    assert Deal.objects.get().verdict == "lost"
