"""What a chat app shows for a link."""

import pytest
from django.utils import timezone

from config.base.rate_limits import RateLimit
from config.site.previews import pictures, views
from config.site.previews.pictures import draw
from daily import days, moderation
from daily.boards.store import ensure_boards
from daily.models import Board
from games.models import Deal
from games.races.lobbies import WRONG_CODES
from tests.daily.playing import hide, result
from tests.support.admin import Staff
from tests.support.api import ApiClient
from tests.support.heads import Head
from tests.support.pictures import picture_in
from tests.support.puzzles import stored_puzzle

BOARD = "/daily/today/easy"


@pytest.fixture(autouse=True)
def _one_easy_board_a_day(settings):
    settings.YUKON_DAILY_VARIANTS = ["easy"]


@pytest.fixture
def drawn(monkeypatch):
    """The words of each picture that was drawn."""
    pictures = []

    def record(identity, picture):
        pictures.append(picture)
        return draw(identity, picture)

    monkeypatch.setattr(views, "draw", record)
    return pictures


def invitation(client, name="Sourdoughs"):
    return client.post_json("/api/v1/leagues", {"name": name}).json()


def test_each_kind_of_link_has_its_own_title_description_and_picture(guest, ann):
    result("ann", 252, variant="easy")
    today = f"{days.today().day} {days.today():%B %Y}"
    race = ann.post_json("/api/v1/races", {"variant": "kings"}).json()
    titles = {
        "/": "Yukon: solitaire with a daily board",
        BOARD: f"Easy Yukon, the board of {today}",
        f"{BOARD}?by=ann": "ann won Easy Yukon in 4:12",
        f"/deal/{ann.new_game('medium')['deal']}": "A deal of Medium Yukon to try",
        f"/join/{invitation(ann)['invite_code']}": "Join Sourdoughs",
        f"/race/{race['code']}": "Join a race of Yukon Kings",
        f"/puzzle/{stored_puzzle().code}": "A puzzle of Yukon Kings",
    }
    heads = [Head(guest, address) for address in titles]
    assert [head["og:title"] for head in heads] == list(titles.values())
    assert len({head["og:description"] for head in heads}) == len(titles)
    replies = [guest.get(head["og:image"]) for head in heads]
    assert len({reply.content for reply in replies}) == len(titles)
    for reply in replies:
        assert picture_in(reply).size == (1200, 630)
        # WhatsApp shows no larger one.
        assert len(reply.content) < 300_000


def test_a_picture_is_drawn_once_and_again_when_its_words_change(guest, drawn):
    result("ann", 252, variant="easy")
    address = Head(guest, f"{BOARD}?by=ann")["og:image"]
    assert guest.get(address).content == guest.get(address).content
    result("bob", 200, variant="easy")
    guest.get(address)
    assert [picture.detail for picture in drawn] == ["60 moves · #1", "60 moves · #2"]


def test_a_board_gives_away_nothing_of_its_deal_and_nothing_before_its_day(guest):
    def seen():
        head = Head(guest, BOARD)
        return head.tags, guest.get(head["og:image"]).content

    before = seen()
    tomorrow = ensure_boards(days.today() + days.ONE_DAY)[0]
    today = Board.objects.get(date=days.today())
    Deal.objects.filter(board=today).update(position=tomorrow.deal.position, line="", code="other")
    assert seen() == before
    for path in (f"/daily/{tomorrow.date}/easy", "/deal/other"):
        assert guest.get(path).status_code == guest.get(f"/previews{path}.jpg").status_code == 404


@pytest.mark.parametrize("reason", ["unlisted", "held", "disqualified", "banned"])
def test_a_result_that_is_not_public_reads_like_one_that_never_was(guest, ann, reason):
    entry = result("ann", 2 if reason == "held" else 252, variant="easy")
    picture = Head(ann, f"{BOARD}?by=ann")["og:image"]
    guest.get(picture)
    if reason == "unlisted":
        hide(ann)
    elif reason == "disqualified":
        moderation.disqualify(entry, "Copied")
    elif reason == "banned":
        moderation.ban(ann.user)
    plain = Head(guest, f"{BOARD}?by=nobody%00")
    for reader in (guest, ApiClient.logged_in("bob"), Staff.logged_in("root", is_staff=True)):
        assert Head(reader, f"{BOARD}?by=ann").tags == plain.tags
        assert reader.get(picture).content == guest.get(plain["og:image"]).content


def test_no_browser_or_cdn_shows_a_result_again_without_asking(guest, ann):
    result("ann", 252, variant="easy")
    assert guest.get(f"/previews{BOARD}.jpg?by=ann")["Cache-Control"] == "no-cache"


def test_an_unlisted_player_gets_their_own_picture_without_their_name(ann, drawn):
    result("ann", 252, variant="easy")
    hide(ann)
    assert ann.get(f"/previews{BOARD}.jpg?by=ann")["Cache-Control"] == "no-store"
    assert (drawn[0].headline, drawn[0].detail) == ("Won in 4:12", "60 moves")


def test_a_deals_time_to_beat_is_never_an_unlisted_players(guest, ann, settings):
    settings.YUKON_MIN_MS_PER_MOVE = 0
    game = ann.new_game("easy", winnable=True)
    ann.play(game, *Deal.objects.get(code=game["deal"]).line.split())
    assert "best time is" in Head(guest, f"/deal/{game['deal']}")["description"]
    hide(ann)
    assert "best time is" not in Head(guest, f"/deal/{game['deal']}")["description"]


def test_a_renewed_invitation_loses_its_picture(guest, ann):
    league = invitation(ann, '"><b>')
    head = Head(guest, f"/join/{league['invite_code']}")
    assert (head["og:title"], guest.get(head["og:image"]).status_code) == ('Join "><b>', 200)
    ann.post_json(f"/api/v1/leagues/{league['id']}/renew")
    assert guest.get(head["og:image"]).status_code == 404


def test_only_new_drawings_count_towards_the_limit(guest, monkeypatch, time_machine):
    time_machine.move_to(days.span(days.today())[0], tick=False)
    monkeypatch.setattr(views, "DRAWINGS", RateLimit("new pictures", 1))
    addresses = ("/previews/home.jpg", "/previews/home.jpg?v=2", f"/previews{BOARD}.jpg")
    assert [guest.get(address).status_code for address in addresses] == [200, 200, 429]


def test_letters_that_the_fonts_lack_are_never_drawn_as_boxes():
    texts = ("Zoe\u0308 и Ωμέγα 🎉", "山田 won", "민수 won")
    assert [pictures.drawable(text) for text in texts] == ["Zoë и Ωμέγα", "山田 won", ""]


@pytest.mark.parametrize("text", ["Short", "W" * 40, "many short words " * 9])
def test_any_text_stays_in_its_box(text):
    font, lines = pictures.fit(text, pictures.SERIF, range(92, 43, -8), 620, 2)
    assert 1 <= len(lines) <= 2
    assert max(map(font.getlength, lines)) <= 620


def test_pages_are_no_way_round_the_limit_on_guessing_race_codes(guest, ann, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    code = ann.post_json("/api/v1/races", {"variant": "easy"}).json()["code"]
    for number in range(WRONG_CODES.per_minute):
        assert guest.get(f"/race/{number:06}").status_code == 404
    for address in ("/race/000000", f"/race/{code}", f"/previews/race/{code}.jpg"):
        assert guest.get(address).status_code == 429
