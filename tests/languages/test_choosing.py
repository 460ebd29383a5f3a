"""Who reads which language."""

import re
from dataclasses import replace

import pytest
from allauth.account.models import EmailAddress
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.translation import gettext, override

from accounts.models import Player
from config.base.languages import asked_for
from config.base.middleware import request_too_large
from config.ops.http import error_reply
from config.site.previews import pictures
from games.help import api
from tests.languages.extract import TRANSLATED, read_catalogue
from tests.support.api import ApiClient

NO_GAME = "/api/v1/games/00000000-0000-0000-0000-000000000000"
NO_SUCH_GAME = "You have no game with this id."
RUSSIAN = {"Accept-Language": "ru-RU,ru;q=0.9,en;q=0.8"}
CYRILLIC = re.compile("[а-я]")


def russian(sentence):
    with override("ru"):
        text = gettext(sentence)
    assert CYRILLIC.search(text), "Any ./run command compiles the catalogues."
    return text


def choose(client, language):
    return client.send("PATCH", "/api/v1/me", {"language": language})


@pytest.fixture
def visitor(db):
    return ApiClient(headers=RUSSIAN)


@pytest.mark.parametrize(
    ("header", "tag"),
    [
        ("pt-PT", "pt-BR"),
        ("pt", "pt-BR"),
        ("es-MX,en;q=0.5", "es"),
        ("nl,de;q=0.7,en;q=0.8", "en"),
        ("ko, JA-jp;q=0.1", "ja"),
        ("ru," + "x," * 5000, "ru"),
        ("ko", "en"),
        ("*", "en"),
        ("\x00;;", "en"),
        ("", "en"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_a_browser_gets_its_nearest_language(header, tag):
    assert asked_for(header) == tag


def test_an_account_keeps_its_language_and_an_unknown_one_is_refused(ann, settings):
    assert ann.get("/api/v1/me").json()["language"] is None
    assert choose(ann, "pt-BR").json()["language"] == "pt-BR"
    assert ann.send("PATCH", "/api/v1/me", {"listed": False}).json()["language"] == "pt-BR"
    assert b'"language":"pt-BR"' in ann.get("/api/v1/me/data").getvalue()
    refused = choose(ann, "tlh")
    assert refused.status_code == 400
    assert ", ".join(settings.YUKON_LANGUAGES) in refused.json()["detail"]


def test_the_account_beats_the_header_which_beats_english(ann):
    assert ann.get(NO_GAME, headers=RUSSIAN).json() == {
        "code": "not_found",
        "detail": russian(NO_SUCH_GAME),
    }
    assert ann.get(NO_GAME).json()["detail"] == NO_SUCH_GAME
    choose(ann, "en")
    assert ann.get(NO_GAME, headers=RUSSIAN).json()["detail"] == NO_SUCH_GAME
    choose(ann, "ru")
    assert ann.get(NO_GAME).json()["detail"] == russian(NO_SUCH_GAME)
    assert CYRILLIC.search(ann.get("/api/v1/nothing").json()["detail"])
    refused = ann.post_json("/_allauth/browser/v1/account/password/change")
    assert CYRILLIC.search(refused.json()["errors"][0]["message"])


def test_a_language_that_is_no_longer_offered_counts_as_none(ann):
    Player.objects.update(language="it")
    assert ann.get(NO_GAME, headers=RUSSIAN).json()["detail"] == russian(NO_SUCH_GAME)


def test_a_refused_move_keeps_its_notation(visitor):
    game = visitor.new_game("hard", position="KS QH / KH / - / - / - / - / -")
    sentence = russian("%(card)s does not build on %(under)s.") % {"card": "QH", "under": "KH"}
    assert visitor.act(game, "QH-2").json()["detail"] == sentence


def test_a_language_costs_an_action_no_query(ann):
    choose(ann, "ru")
    game = ann.play(ann.new_game("hard", position="KS QH / KH / KC / - / - / - / -"), "QH-3")
    with CaptureQueriesContext(connection) as queries:
        ann.play(game, "undo")
    assert len(queries) == 2


def test_the_first_callers_language_does_not_stick_to_a_limit(visitor, ann):
    def refusal(client):
        return client.post_json("/api/v1/games", {"variant": "hard", "deal": "x" * 99}).json()

    assert CYRILLIC.search(refusal(visitor)["detail"])
    assert refusal(ann)["detail"] == "deal: Ensure this field has no more than 64 characters."


def test_a_workers_hint_is_worded_for_its_reader(visitor, monkeypatch, run_worker):
    game = visitor.new_game("hard", position="KS / - / - / - / - / - / -")
    monkeypatch.setattr(api, "HINT", replace(api.HINT, quickly=lambda game: None))
    assert visitor.hint(game).status_code == 202
    run_worker()
    assert visitor.hint(game).json()["reason"] == russian("Wins the game.")


def test_the_front_refuses_in_the_browsers_language():
    def body(path, error):
        return error_reply(error, {"PATH_INFO": path, "HTTP_ACCEPT_LANGUAGE": "ru"}).body.decode()

    assert CYRILLIC.search(body("/", request_too_large(1024)))
    assert body("/admin/", request_too_large(1024)) == "A request may be at most 1 KB."


def test_mail_is_in_the_recipients_language_and_not_the_askers(ann, guest, mailoutbox):
    choose(ann, "ru")
    EmailAddress.objects.create(user=ann.user, email="ann@example.org", verified=True)
    guest.post_json("/_allauth/browser/v1/auth/password/request", {"email": "ann@example.org"})
    [mail] = mailoutbox
    assert mail.subject == russian("Reset your %(site_name)s password") % {"site_name": "Yukon"}
    assert CYRILLIC.search(mail.body)


def test_the_admin_and_the_schema_stay_english(owner):
    Player.objects.update(language="ru")
    for path in ("/admin/", "/admin/games/deal/", "/admin/nothing/", "/api/v1/schema"):
        assert not CYRILLIC.search(owner.get(path, headers=RUSSIAN).text)


def test_the_page_its_manifest_and_its_picture_follow_the_reader(visitor, guest, ann):
    choose(ann, "ru")
    for path in ("/", "/manifest.webmanifest", "/previews/home.jpg"):
        assert "Accept-Language" in visitor.get(path)["Vary"]
        assert "Cookie" in ann.get(path)["Vary"]
        assert visitor.get(path).content != guest.get(path).content
    for client, tag in ((visitor, "ru"), (guest, "en"), (ann, "ru")):
        assert f'<html lang="{tag}"' in client.get("/").text
        assert client.get("/manifest.webmanifest").json()["lang"] == tag
    [address] = re.findall(r'og:image" content="([^"]+)', visitor.get("/").text)
    picture = guest.get(address.replace("&amp;", "&")).content
    assert picture == visitor.get("/previews/home.jpg").content


@pytest.mark.parametrize("tag", TRANSLATED, ids=lambda tag: f"lang_{tag.replace('-', '_')}")
def test_the_pictures_fonts_have_the_letters_of_their_sentences(tag):
    source = pictures.FONTS.parents[1].joinpath("pages", "summaries.py").read_text()
    texts = [
        "".join(entry.string)
        for entry in read_catalogue(tag)
        if entry.id
        and (entry.context or (entry.id[0] if entry.pluralizable else entry.id) in source)
    ]
    assert len(texts) > 50
    assert [text for text in texts if text and not pictures.drawable(text)] == []


def test_japanese_is_drawn_in_its_own_font_and_broken_between_words():
    font, lines = pictures.fit(
        "毎日ひとつのボードを全員で解きます。", pictures.SANS, range(36, 30, -2), 400, 2
    )
    assert font.getname()[0] == "Noto Sans CJK JP"
    assert lines == ["毎日ひとつのボードを", "全員で解きます。"]
