"""The site's name, logo, links, announcement and legal pages, as an administrator sets them."""

import sys
from datetime import timedelta
from io import BytesIO
from subprocess import run

import pytest
import time_machine
from django.db import OperationalError, connection
from django.utils import timezone
from PIL import Image, ImageDraw

from config.base import fields
from config.site.identity import logos
from config.site.identity.admin import DOCUMENT_LENGTH
from config.site.identity.models import Identity, current
from tests.support.admin import hidden_fields, words
from tests.support.api import PASSWORD
from tests.support.heads import Head
from tests.support.pictures import Upload, picture_in, png

SITE = "/admin/identity/identity/"
NAME = 'Sam & Jo, "</script><b>"'


def describe(owner, **fields):
    return owner.press(SITE, "Set the name and links", **{"name": "Sourdough Club"} | fields)


def site(client):
    return client.get("/api/v1/site").json()


def test_the_defaults_need_nothing(guest):
    assert Head(guest, "/")["title"] == "Yukon: solitaire with a daily board"
    assert [link["label"] for link in site(guest)["links"]] == ["How to play", "Privacy"]
    assert guest.get("/manifest.webmanifest").json()["short_name"] == "Yukon"
    assert guest.get("/privacy").status_code == 200
    assert guest.get("/terms").status_code == guest.get("/api/v1/site/terms").status_code == 404


def test_the_name_is_text_in_pages_titles_mail_the_manifest_and_previews(owner, guest, mailoutbox):
    before = Head(guest, "/")
    describe(owner, name=NAME, welcome="Pull up a <chair>")
    home = Head(guest, "/")
    assert home["og:site_name"] == site(guest)["name"] == NAME
    assert home["description"] == "Pull up a <chair>"
    assert "<b>" not in home.response.text
    assert Head(guest, "/calendar")["title"] == f"Calendar · {NAME}"
    assert guest.get("/manifest.webmanifest").json()["name"] == NAME
    assert home["og:image"] != before["og:image"]
    assert f"{NAME} admin" in words(owner.open("/admin/"))

    body = {"username": "pat", "password": PASSWORD, "email": "pat@example.org"}
    guest.post_json("/_allauth/browser/v1/auth/signup", body)
    guest.send("PUT", "/_allauth/browser/v1/account/email", {"email": "pat@example.org"})
    assert mailoutbox[0].subject == f"Verify your email for {NAME}"
    assert f"The {NAME} player pat" in mailoutbox[0].body
    assert mailoutbox[0].from_email == r'"Sam & Jo, \"</script><b>\"" <no-reply@localhost>'


def test_the_contact_and_links_make_the_footer_and_come_back_in_the_form(owner, guest):
    links = "Our club https://example.org/club\n\nPast boards /calendar\nStaff /admin/"
    describe(owner, contact="sam@example.org", links=links)
    assert site(guest)["links"][2:] == [
        {"label": "Contact", "url": "mailto:sam@example.org"},
        {"label": "Our club", "url": "https://example.org/club"},
        {"label": "Past boards", "url": "/calendar"},
        {"label": "Staff", "url": "/admin/"},
    ]
    assert "Our club https://example.org/club Past boards" in words(owner.open(f"{SITE}name/"))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"name": ""}, "This field is required"),
        ({"name": "Two\nlines"}, "one line"),
        ({"name": "\u3164"}, "can be seen"),
        ({"name": "x" * 41}, "at most 40 characters"),
        ({"contact": "javascript://example.org/%0Aalert(1)"}, "Give an email address"),
        ({"links": "Fine /learn\nPress javascript:alert(1)"}, "Line 2 must end in an address"),
        ({"links": "Away //example.org"}, "Line 1 must end in an address"),
        ({"links": "https://example.org"}, "Line 1 needs words"),
        ({"links": "Rules /learn\n" * 7}, "room for 6 links"),
    ],
)
def test_a_bad_field_is_refused_with_its_cause(owner, fields, cause):
    assert cause in describe(owner, **fields)
    assert not Identity.objects.exists()


def test_a_form_undoes_no_change_made_since_it_was_opened(owner):
    stale, other = (hidden_fields(owner.open(f"{SITE}{slug}/")) for slug in ("name", "terms"))
    describe(owner)
    assert "has changed" in words(owner.submit(f"{SITE}name/", name="Late", **stale))
    owner.submit(f"{SITE}terms/", terms="Be kind.", **other)
    assert (current().name, current().terms) == ("Sourdough Club", "Be kind.")


def test_a_logo_is_reencoded_for_every_icon_until_it_is_removed(owner, guest):
    exif = Image.Exif()
    exif[0x010E] = "at home"
    owner.press(SITE, "Set the logo", file=Upload(png(kind="JPEG", exif=exif) + b"<script>"))
    icons = {
        each["src"]: each["sizes"] for each in guest.get("/manifest.webmanifest").json()["icons"]
    }
    icons |= {Head(guest, "/")["apple-touch-icon"]: "180x180", site(guest)["logo"]: "192x192"}
    for address, sizes in icons.items():
        reply = guest.get(address)
        icon = picture_in(reply)
        assert (icon.format, "{}x{}".format(*icon.size), icon.info) == ("PNG", sizes, {})
        assert icon.getpixel((icon.width // 2, icon.height // 2))[1] < 10
        assert b"<script>" not in reply.content
    assert picture_in(guest.get(Head(guest, "/")["og:image"])).getpixel((106, 94))[0] > 240

    owner.press(SITE, "Remove the logo")
    assert site(guest)["logo"] == "/static/app/favicon.svg"
    assert guest.get(address)["Location"].startswith("/static/app/")


def icon_from(picture, client, name="icon-512", **options):
    file = BytesIO()
    picture.save(file, "PNG", **options)
    file.seek(0)
    identity = Identity.objects.create(**logos.stored_fields(logos.reencode(file)))
    return picture_in(client.get(logos.icon_url(identity, name)))


def test_sixteen_bit_grey_keeps_its_shade_and_its_transparency(db, client):
    picture = Image.new("I;16", (64, 64), 1000)
    picture.paste(Image.new("I;16", (32, 32), 0x8000), (16, 16))
    icon = icon_from(picture, client, transparency=1000)
    assert icon.getpixel((256, 256)) == (128, 128, 128, 255)
    assert icon.getpixel((20, 256))[3] == 0


@pytest.mark.parametrize(
    ("ink", "name", "behind"),
    [
        ("white", "icon-512", (11, 20, 36, 255)),
        ("white", "icon-maskable", (11, 20, 36, 255)),
        ("black", "icon-512", (255, 255, 255, 255)),
        ("navy", "icon-512", (255, 255, 255, 255)),
        ("tomato", "icon-512", (0, 0, 0, 0)),
    ],
)
def test_a_logo_that_a_theme_would_hide_gets_a_backing(db, client, ink, name, behind):
    ring = Image.new("RGBA", (64, 64))
    ImageDraw.Draw(ring).ellipse((0, 0, 63, 63), outline=ink, width=8)
    assert icon_from(ring, client, name).getpixel((256, 256)) == behind


def test_a_logo_with_a_background_of_its_own_gets_none(db, client):
    badge = Image.new("RGB", (64, 64))
    badge.paste("white", (24, 24, 40, 40))
    assert icon_from(badge, client).getpixel((2, 2)) == (0, 0, 0, 255)


def test_even_the_thinnest_picture_makes_a_logo(owner):
    assert "Set the logo." in owner.press(SITE, "Set the logo", file=Upload(png((4000, 1))))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'<svg xmlns="http://www.w3.org/2000/svg"/>', "not a whole PNG"),
        (png()[:100], "not a whole PNG"),
        (png(kind="TIFF"), "not a whole PNG"),
        (png((4097, 8)), "at most 4,096 pixels"),
        (png() + bytes(2**21), "at most 2 MB"),
    ],
    ids=["svg", "cut short", "tiff", "wide", "heavy"],
)
def test_an_unfit_logo_is_refused_with_its_cause(owner, content, cause):
    assert cause in owner.press(SITE, "Set the logo", file=Upload(content))
    assert not current().logo_digest


def test_an_announcement_lasts_through_its_last_day_or_until_it_is_ended(owner, guest):
    today, day = timezone.localdate(), timedelta(days=1)
    fields = {"announcement": "Finals on Friday"}
    assert "That day is over" in owner.press(
        SITE, "Announce", announced_until=today - day, **fields
    )
    owner.press(SITE, "Announce", announced_until=today, **fields)
    assert site(guest)["announcement"] == "Finals on Friday"
    with time_machine.travel(timezone.now() + day):
        assert site(guest)["announcement"] is None
    owner.press(SITE, "End the announcement")
    assert site(guest)["announcement"] is None


def test_terms_are_markdown_with_no_html_script_or_picture(owner, guest):
    text = "# Rules\n**Be kind** <script>x</script> [a](javascript:x) ![b](https://example.org/b)"
    owner.press(SITE, "Write the terms", terms=f"{text}\n\n|c|\n|:-:|\n|d|")
    html = guest.get("/api/v1/site/terms").json()["html"]
    assert "<h2>Rules</h2>\n<p><strong>Be kind</strong> &lt;script&gt;" in html
    assert not any(bad in html for bad in ("<script", "<img", 'href="javascript', "style="))
    assert html in guest.get("/terms").text
    assert {"label": "Terms", "url": "/terms"} in site(guest)["links"]


def test_a_line_break_counts_once_towards_a_limit(owner):
    lines = "a\r\n" * (DOCUMENT_LENGTH // 2 - 1)
    assert "at most" in owner.press(SITE, "Write the terms", terms=lines + "abc")
    assert "Saved" in owner.press(SITE, "Write the terms", terms=lines + "ab")
    assert fields.Text(max_length=3).run_validation("a\r\nb") == "a\nb"


def test_staffs_privacy_text_leads_the_list_or_replaces_it(owner, guest):
    def write(**fields):
        page = owner.press(SITE, "Write the privacy page", **fields)
        return page, guest.get("/api/v1/site/privacy").json()["html"]

    assert "would be empty" in write(privacy="")[0]
    html = write(privacy="Run by Sam.", lists_stored_data="on")[1]
    assert html.startswith("<p>Run by Sam.</p>")
    assert "What is stored" in html
    assert write(privacy="Run by Sam.")[1] == "<p>Run by Sam.</p>\n"


def test_the_app_is_still_sent_while_the_database_is_down(guest):
    def fail(*_):
        raise OperationalError

    for address, status in (("/game/1", 200), ("/daily/today/kings", 503)):
        with connection.execute_wrapper(fail):
            reply = guest.get(address)
        assert (reply.status_code, 'type="module"' in reply.text) == (status, True)


def test_the_command_and_the_admin_name_the_release(moderator):
    said = run([sys.executable, "manage.py", "--version"], capture_output=True, text=True).stdout
    assert said == "Yukon 3.0.0\n"
    assert said.strip() in words(moderator.open("/admin/"))
