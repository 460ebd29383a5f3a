"""Every form acts once, and only on what it showed."""

import calendar
from datetime import timedelta

import pytest
from django.contrib.auth.models import Group
from django.utils import timezone

from accounts.models import Invitation, User
from accounts.players import delete_user
from accounts.words.models import Word
from config.base.admin import acts
from config.base.admin.acts import CHANGED, Act
from config.base.admin.models import LogRow, SentForm
from config.base.admin.pages import AdminWithActs
from config.site.reports.models import Report
from daily import days, moderation
from daily.boards.store import ensure_boards
from daily.leagues.models import League
from daily.models import Board, Entry
from games.deals import batches
from games.models import Batch, Deal
from games.races.models import Lobby
from tests.daily.playing import result
from tests.support.admin import hidden_fields, model_admins, words
from tests.support.api import PASSWORD
from tests.support.deals import stored_deal
from tests.support.pictures import Upload, png
from tests.support.puzzles import stored_puzzle
from tests.support.racing import race

ADMINS = {each.opts.model_name: each for each in model_admins()}
FORMS = [
    (name, act.slug, place)
    for name, each in ADMINS.items()
    for place in ("list", "page", "bulk")
    for act in getattr(each, f"{place}_acts", ())
]
ON_ROWS = [form for form in FORMS if form[2] != "list"]


@pytest.fixture(autouse=True)
def _one_easy_board_a_day(settings):
    settings.YUKON_DAILY_VARIANTS = ["easy"]


def day(ahead):
    return days.today() + timedelta(ahead)


def board(ahead):
    return ensure_boards(day(ahead))[0]


def held():
    return result("dash", 2, variant="easy")


def player(prepare=lambda _: None):
    subject = held().player
    prepare(subject)
    return subject


def deal(**fields):
    subject = stored_deal(variant="easy")
    Deal.objects.filter(pk=subject.pk).update(**fields)
    return subject


def report():
    subject = player()
    return Report.objects.create(kind="name", reporter=subject, player=subject, about="dash")


def invitation():
    return Invitation.objects.create(max_uses=1, expires_at=timezone.now() + timedelta(1))


def one_day():
    return {"first": day(0), "last": day(0)}


PASSWORDS = {"password1": PASSWORD, "password2": PASSWORD}
# A subject and the fields for each act. A new act fails these tests until it has its line.
CASES = {
    "board schedule": lambda: (None, {"date": day(3), "deal": deal().pk}),
    "board make": lambda: (None, {}),
    "board curve": lambda: (None, {name.lower(): "gentle" for name in calendar.day_name}),
    "board title": lambda: (board(1), {"title": "Thaw"}),
    "board swap": lambda: (board(1), {"date": board(2).date}),
    "board regenerate": lambda: (board(1), {}),
    "board delete": lambda: (board(1), {}),
    "board void": lambda: (board(0), {}),
    "entry approve": lambda: (held(), {}),
    "entry hold": lambda: (moderation.approve(held()), {}),
    "entry disqualify": lambda: (held(), {}),
    "entry reinstate": lambda: (moderation.disqualify(held(), "Too fast"), {}),
    "player rename": lambda: (player(), {"name": "dot"}),
    "player ban": lambda: (player(), {}),
    "player unban": lambda: (player(lambda it: moderation.ban(it.user)), {}),
    "player repair": lambda: (player(), one_day()),
    "player unrepair": lambda: (player(lambda it: it.repairs.create(date=day(0))), one_day()),
    "deal generate": lambda: (None, {"variant": "easy", "count": 1}),
    "deal import": lambda: (None, {"variant": "medium", "text": deal().position}),
    "deal solve": lambda: (deal(verdict="unknown"), {"seconds": 10}),
    "deal retire": lambda: (deal(), {}),
    "deal restore": lambda: (deal(retired=True), {}),
    "puzzle retire": lambda: (stored_puzzle(), {}),
    "puzzle restore": lambda: (stored_puzzle(retired=True), {}),
    "batch stop": lambda: (batches.generate("easy", "", 5), {}),
    "user add": lambda: (None, {"username": "pat", **PASSWORDS}),
    "user roles": lambda: (player().user, {"is_superuser": "on"}),
    "user password": lambda: (player().user, PASSWORDS),
    "user delete": lambda: (player().user, {}),
    "word words": lambda: (None, {"words": "staff", "rule": "reserved"}),
    "word allow": lambda: (Word.objects.create(text="staff", rule="reserved"), {}),
    "league rename": lambda: (League.objects.create(name="Rude"), {"name": "Polite"}),
    "league remove": lambda: (League.objects.create(name="Rude"), {}),
    "league renew": lambda: (League.objects.create(name="Rude"), {}),
    "lobby close": lambda: (Lobby.objects.create(variant="easy"), {}),
    "invitation invite": lambda: (None, {"name": "Gran", "max_uses": 1, "days": 1}),
    "invitation revoke": lambda: (invitation(), {}),
    "report close": lambda: (report(), {}),
    "identity name": lambda: (None, {"name": "Sourdough Club"}),
    "identity logo": lambda: (None, {"file": Upload(png())}),
    "identity unlogo": lambda: (None, {}),
    "identity announce": lambda: (None, {"announcement": "Hello", "announced_until": day(1)}),
    "identity unannounce": lambda: (None, {}),
    "identity privacy": lambda: (None, {"privacy": "We keep little."}),
    "identity terms": lambda: (None, {"terms": "Be kind."}),
    "group add": lambda: (None, {"name": "Helpers"}),
    "group edit": lambda: (Group.objects.create(name="Helpers"), {"name": "Friends"}),
    "group delete": lambda: (Group.objects.create(name="Helpers"), {}),
}


def opener(staff, name, slug, place):
    """Each call of the result opens the form anew, and gives a function that sends it."""
    subject, fields = CASES[f"{name} {slug}"]()
    key = [subject.pk] if place == "page" else []
    address = ADMINS[name].url("changelist" if place == "bulk" else slug, *key)

    def open_form():
        page = staff.choose(address, slug, [subject]) if place == "bulk" else staff.open(address)
        sent = hidden_fields(page) | fields | {"why": "Because"}
        return lambda: staff.another_tab().submit(address, **sent)

    return open_form


def times_acted():
    logged = list(LogRow.objects.values_list("kind", "subject_id"))
    return max(map(logged.count, logged), default=0)


def test_no_page_has_a_form_that_is_not_an_act():
    assert all(isinstance(each, AdminWithActs) for each in ADMINS.values())


@pytest.mark.slow
@pytest.mark.parametrize(("name", "slug", "place"), FORMS)
def test_a_form_sent_again_acts_once(owner, name, slug, place):
    send = opener(owner, name, slug, place)()
    pages = [send(), send()]
    assert [acts.REPEATED in words(page) for page in pages] == [False, True]
    assert pages[0].redirect_chain[-1] == pages[1].redirect_chain[-1]
    assert times_acted() == 1
    assert Batch.objects.count() <= 1


# One for each way in which a form's key is stored: with the act or before it, singly or in bulk.
@pytest.mark.parametrize(
    ("name", "slug", "place"),
    [
        ("deal", "generate", "list"),
        ("entry", "disqualify", "page"),
        ("board", "regenerate", "page"),
        ("deal", "retire", "bulk"),
        ("entry", "approve", "bulk"),
    ],
)
def test_a_form_sent_twice_at_once_acts_once(transactional_db, owner, name, slug, place):
    send = opener(owner, name, slug, place)()
    pages = [*race([send, send]), send()]
    # A slow act may still be at work when its twin arrives.
    repeats = [acts.REPEATED in words(page) or acts.UNFINISHED in words(page) for page in pages]
    assert sorted(repeats) == [False, True, True]
    finished = [page for page in pages if acts.UNFINISHED not in words(page)]
    assert len({page.redirect_chain[-1] for page in finished}) == 1
    assert len(finished) == 3 or slug in ("regenerate", "approve")
    assert times_acted() == 1
    assert Batch.objects.count() <= 1


@pytest.mark.slow
@pytest.mark.parametrize(("name", "slug", "place"), ON_ROWS)
def test_a_form_is_refused_once_another_has_changed_its_subject(owner, name, slug, place):
    open_form = opener(owner, name, slug, place)
    first, second = open_form(), open_form()
    first()
    page = second()
    assert page.status_code == 404 or any(
        refusal in words(page) for refusal in ("has changed since", "applies to none")
    )
    assert times_acted() == 1


def test_two_tabs_that_swap_at_once_swap_once(transactional_db, owner):
    open_form = opener(owner, "board", "swap", "page")
    before = board(2).deal
    race([open_form(), open_form()])
    assert board(1).deal == before


def test_a_refused_form_can_be_corrected_and_a_stale_one_sent_again(moderator, owner):
    entry = held()
    address = moderator.link(entry, "Disqualify")
    shown = hidden_fields(moderator.open(address))
    assert "is required" in words(moderator.submit(address, **shown))
    owner.press(entry, "Approve", why="Human")
    refused = moderator.submit(address, why="Twin", **shown)
    assert "The last act on it was by olive: Approved. Why: Human" in words(refused)
    moderator.submit(address, why="Twin", **hidden_fields(refused))
    assert Entry.objects.get().state == "disqualified"


def test_reveal_acts_once_and_not_on_a_deal_that_took_the_place_of_the_one_shown(editor):
    subject = board(1)
    shown = hidden_fields(editor.open(subject))
    editor.press(subject, "Regenerate")
    assert editor.submit(subject, reveal="", **shown).context["table"] is None
    shown = hidden_fields(editor.open(subject))
    for _ in range(2):
        assert editor.submit(subject, reveal="", **shown).context["table"]
    assert LogRow.objects.filter(text__startswith="Revealed").count() == 1


def test_a_form_that_crashes_leaves_nothing_and_can_be_sent_again(owner, monkeypatch):
    send = opener(owner, "board", "title", "page")()
    with monkeypatch.context() as broken:
        broken.setattr(Act, "log", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            send()
    assert (Board.objects.get().title, SentForm.objects.count()) == ("", 0)
    assert "Titled" in words(send())


def test_a_slow_form_whose_process_died_is_not_run_again_and_holds_up_no_other(owner):
    subject = board(1)
    address = owner.link(subject, "Regenerate")
    shown = hidden_fields(owner.open(address))
    SentForm.objects.create(key=shown["ticket"][0][:32])
    assert acts.UNFINISHED in words(owner.submit(address, **shown))
    assert Board.objects.get().deal == subject.deal
    assert "Replaced" in owner.press(subject, "Regenerate")


@pytest.mark.parametrize(
    ("name", "slug", "place"), [form for form in ON_ROWS if form[0] in ("entry", "player", "user")]
)
def test_an_act_on_a_player_who_deletes_their_account_just_then_is_refused(
    owner, monkeypatch, name, slug, place
):
    def is_valid(form):
        delete_user(User.objects.get(username="dash"))
        return super(Act, form).is_valid()

    send = opener(owner, name, slug, place)()
    monkeypatch.setattr(Act, "is_valid", is_valid)
    page = words(send())
    assert CHANGED in page or "None of those days was repaired" in page
    assert times_acted() == 0
