"""Staff learn nothing of an open or coming board without giving up their rank on it."""

import re

import pytest
from django.utils.html import escape

from daily import scheduling
from daily.boards.store import ensure_boards, ensure_todays_boards
from daily.models import Board, Entry
from games.deals.admin import EXAMPLE
from games.models import Deal, Sighting
from tests.daily.playing import TODAY, TOMORROW, finish, leaderboard, start
from tests.support.admin import every_page, logged, words
from tests.support.deals import stored_deal

DEALS = "/admin/games/deal/"
BUTTON = "Reveal: you will play this board unranked"
ANY_CARD = re.compile(r"data-card|[♣♦♥♠]|\\u266|\b[2-9TJQKA][CDHS](-[1-7F]| [2-9TJQKA][CDHS])\b")


def state_of(client):
    return leaderboard(client)["me"]["state"]


@pytest.mark.slow
def test_no_page_shows_a_card_move_or_code_of_a_board_that_has_not_closed(owner, ann, win):
    deal, _twin = stored_deal(), stored_deal(variant="medium")
    scheduling.schedule(TODAY, deal)
    ensure_boards(TOMORROW)
    win(ann, seconds=2)
    codes = list(Deal.objects.values_list("code", flat=True))
    pages = every_page(owner)
    assert sum(BUTTON in page.text for page in pages.values()) == 7
    assert f"/admin/accounts/user/{ann.user.pk}/delete/" in pages
    for address, page in pages.items():
        assert not ANY_CARD.search(page.text.replace(escape(EXAMPLE), "")), address
        assert not any(code in page.text for code in codes), address
    assert not Sighting.objects.exists()


@pytest.mark.parametrize(
    "query",
    [
        "games/deal/?position__contains=AS",
        "games/deal/?line__startswith=K",
        "games/deal/?code__gt=m",
        "games/game/?position__regex=AS",
        "games/game/?deal__position__contains=AS",
        "daily/board/?deal__code__startswith=a",
        "daily/entry/?game__position__contains=AS",
        "accounts/user/?password__startswith=m",
    ],
)
def test_a_list_cannot_be_asked_about_a_secret(owner, query):
    assert owner.get(f"/admin/{query}").status_code == 400


def test_search_and_export_pass_over_a_secret_deal_and_its_twins(editor):
    secret, twin, other = stored_deal(), stored_deal(variant="medium"), stored_deal(index=1)
    scheduling.schedule(TOMORROW, secret)
    for term in (secret.code, twin.code, secret.position):
        assert editor.listed(DEALS, q=term) == []
    assert editor.choose(DEALS, "export", [secret, other]).text.splitlines() == [
        other.position,
        "# Left out, as secret until they close: 1 board.",
    ]
    assert "cannot be exported" in words(editor.choose(DEALS, "export", [twin]))


def test_revealing_shows_the_cards_to_that_person_alone_and_unranks_them(editor, owner, win):
    (board,) = ensure_todays_boards()
    assert board.deal.position in editor.submit(board, reveal="").text
    assert board.deal.position in editor.open(board.deal).text
    assert BUTTON in owner.open(board).text
    assert logged(board) == [("edith", f"Revealed the cards of deal {board.deal_id}.")]
    win(editor)
    win(owner)
    assert (state_of(editor), state_of(owner)) == ("unranked", "ranked")


def test_revealing_in_mid_game_unranks_but_after_the_win_does_not(editor, moderator, win, clock):
    win(moderator)
    moderator.submit(Entry.objects.get(), reveal="")
    game = start(editor)
    editor.submit(Board.objects.get(), reveal="")
    clock.advance(minutes=5)
    finish(editor, game)
    assert (state_of(editor), state_of(moderator)) == ("unranked", "ranked")


LOOKS = {
    "its page": lambda staff, deal: staff.open(deal),
    "its twin's page": lambda staff, deal: staff.open(stored_deal(variant="easy")),
    "an export": lambda staff, deal: staff.choose(DEALS, "export", [deal]),
    "an import": lambda staff, deal: staff.press(
        DEALS, "Import deals", variant="kings", text=deal.position
    ),
}


@pytest.mark.parametrize("look", LOOKS)
def test_a_look_before_the_deal_was_scheduled_unranks_too(editor, win, look):
    deal = stored_deal()
    LOOKS[look](editor, deal)
    scheduling.schedule(TODAY, deal)
    assert BUTTON in editor.open(deal).text
    win(editor)
    assert state_of(editor) == "unranked"


def test_an_editor_who_schedules_a_deal_unseen_still_ranks(editor, win):
    deal = stored_deal()
    editor.open(DEALS)
    editor.press("/admin/daily/board/", "Schedule a deal", date=TODAY, deal=deal.pk)
    win(editor)
    assert Board.objects.get().deal == deal
    assert state_of(editor) == "ranked"


def test_a_closed_board_needs_no_reveal(editor, clock):
    (board,) = ensure_todays_boards()
    clock.set(f"{TOMORROW} 00:59")
    assert BUTTON in editor.open(board).text
    clock.advance(minutes=1)
    assert board.deal.code in editor.open(board).text
