"""What holds on every page: who may see it, what it costs, and the content security policy."""

import re

import pytest
from django.contrib.auth.models import Group
from django.core.management.sql import emit_post_migrate_signal
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.words.models import Word
from config.base.admin.acts import log
from config.base.admin.pages import AdminWithActs
from config.site.admin.roles import ROLES
from config.site.reports.models import Report
from daily.leagues import membership
from games.deals import batches
from games.races import lobbies, rivals
from tests.daily.playing import player_named, result
from tests.support.admin import Staff, every_page, model_admins, words
from tests.support.deals import stored_deal
from tests.support.puzzles import stored_puzzle

ADMINS = [each for each in model_admins() if isinstance(each, AdminWithActs)]
LISTS = [each.url("changelist") for each in ADMINS]
INLINE = re.compile(r"""<style|\sstyle=|\son[a-z]+=|<script(?![^>]*(src=|application/json))""")


@pytest.fixture(autouse=True)
def _one_easy_board_a_day(settings):
    settings.YUKON_DAILY_VARIANTS = ["easy"]


def add_rows(owner, numbers):
    request = owner.open("/admin/").wsgi_request
    for number in numbers:
        entry = result(f"p{number}", 2, variant="easy")
        log(request, [entry], "Noted.")
        lobbies.race_alone(entry.player, "easy", "", rivals.careful_player("quick"), "192.0.2.1")
        member = player_named(f"p{number}")
        membership.create(member, f"League {number}")
        Report.objects.create(kind="name", reporter=member, player=member, about=str(member))
        stored_puzzle()
        Word.objects.create(text="word", rule="reserved", spelling_key=number)
        batches.solve("import", [stored_deal(index=number, solved=False).pk], 1)


def open_acts(staff):
    """The acts that this person can open, on a row that need not exist."""
    return {
        act.slug
        for each in ADMINS
        for acts, key in ((each.list_acts, ()), (each.page_acts, (0,)))
        for act in acts
        if staff.get(each.url(act.slug, *key)).status_code in (200, 404)
    }


@pytest.mark.slow
def test_each_role_has_its_own_acts_and_lists(editor, moderator):
    assert open_acts(editor) == {
        *("generate", "import", "solve", "retire", "restore", "stop"),
        *("schedule", "make", "curve", "title", "swap", "regenerate", "delete", "void"),
    }
    assert open_acts(moderator) == {
        *("approve", "hold", "disqualify", "reinstate"),
        *("rename", "ban", "unban", "repair", "unrepair"),
        *("close", "remove", "words", "allow"),
        *("invite", "renew", "revoke"),
    }
    for staff, expected in (
        (editor, {"deal", "puzzle", "batch", "board", "logrow"}),
        (
            moderator,
            {
                "report",
                "league",
                "word",
                "entry",
                "player",
                "game",
                "lobby",
                "board",
                "logrow",
                "invitation",
            },
        ),
    ):
        assert {
            url.split("/")[-2] for url in LISTS if staff.get(url).status_code == 200
        } == expected


def test_an_action_of_another_role_does_nothing_from_a_list_either(editor, moderator):
    entry = result("dash", 2, variant="easy")
    assert not editor.choose("/admin/daily/board/", "export_results", [entry.board]).streaming
    assert editor.get(f"/admin/daily/board/{entry.board_id}/results.csv").status_code == 403
    deal = stored_deal()
    assert moderator.choose("/admin/games/deal/", "export", [deal]).status_code == 403
    assert moderator.submit(deal, reveal="").status_code == 403


@pytest.mark.slow
@pytest.mark.parametrize("role", ["editor", "moderator"])
def test_no_link_leads_a_role_to_a_page_it_may_not_see(request, owner, role):
    add_rows(owner, [1])
    assert len(every_page(request.getfixturevalue(role))) > 15


@pytest.mark.slow
def test_every_page_is_closed_to_players_and_has_nothing_inline(owner, ann):
    add_rows(owner, [1])
    roleless = Staff.logged_in("newcomer", is_staff=True)
    for address, page in every_page(owner).items():
        assert not INLINE.search(page.text), address
        assert "default-src 'self'" in page["Content-Security-Policy"]
        assert ann.get(address)["Location"].startswith("/admin/login/")
        if address not in ("/admin/", "/admin/password_change/"):
            assert roleless.get(address).status_code == 403, address


@pytest.mark.slow
@pytest.mark.postgresql
def test_queries_do_not_grow_with_rows(owner):
    def queries(address):
        with CaptureQueriesContext(connection) as captured:
            owner.open(address)
        return len(captured)

    addresses = ["/admin/", "/admin/daily/board/calendar/", *LISTS]
    add_rows(owner, [1])
    few = {address: queries(address) for address in addresses}
    add_rows(owner, [2, 3, 4])
    assert {address: queries(address) for address in addresses} == few


@pytest.mark.postgresql
def test_a_long_list_is_not_counted_to_its_end(owner, monkeypatch):
    monkeypatch.setattr("config.base.admin.pages.MAX_COUNTED", 2)
    add_rows(owner, [1, 2, 3])
    assert "2 or more games" in words(owner.open("/admin/games/game/"))


@pytest.mark.slow
@pytest.mark.postgresql
def test_odd_addresses_never_crash_a_list(owner):
    odd = ["q=%00", "q=²", "p=99", "o=99.x", "variant__exact=%00", "voided__exact=x", "use=x"]
    odd += [f"{name}={'9' * 30}" for name in ("player", "deal", "board", "batch")]
    for address in LISTS:
        for ending in [*(f"?{query}" for query in odd), "x/change/", "%00/change/"]:
            assert owner.get(address + ending).status_code < 500


def test_a_new_role_is_offered_the_permissions_that_open_pages(owner, bob):
    form = owner.open("/admin/auth/group/add/").context["form"]
    offered = {each.codename: each.pk for each in form.fields["permissions"].queryset}
    assert {name for role in ROLES.values() for name in role} <= set(offered)
    assert "view_session" not in offered
    owner.press("/admin/auth/group/", "Add a role", name="Guests", permissions=offered["view_game"])
    role = Group.objects.get(name="Guests")
    owner.submit(bob.user, groups=role.pk)
    assert bob.get("/admin/games/game/").status_code == 200
    assert "Given to bob" in words(owner.open(role))


def test_the_roles_come_back_with_every_migration(db):
    Group.objects.all().delete()
    emit_post_migrate_signal(0, False, "default")
    assert Group.objects.get(name="Moderators").permissions.count() == len(ROLES["Moderators"])
