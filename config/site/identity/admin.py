"""The admin's page for the site's name, logo, announcement and legal pages."""

import re
from datetime import date, timedelta
from typing import Any, ClassVar

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied, ValidationError
from django.core.validators import URLValidator, validate_email
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from config.base.admin.acts import Act, DayField, history_of
from config.base.admin.pages import HISTORY_LENGTH, AdminWithActs
from config.base.text import validate_line
from config.site.identity import logos
from config.site.identity.models import (
    ANNOUNCEMENT_LENGTH,
    CONTACT_LENGTH,
    NAME_LENGTH,
    WELCOME_LENGTH,
    Identity,
    current,
)

MAX_LINKS = 6
LABEL_LENGTH = 30
DOCUMENT_LENGTH = 30_000
MARKDOWN = "Markdown: # Heading, **bold**, - list, [link](https://…). HTML is shown as text."

validate_url = URLValidator(["http", "https"])


class IdentityAct(Act[Identity]):
    permission = "identity.change_identity"
    # The model's fields that it sets.
    changes: ClassVar[tuple[str, ...]]

    def prepare(self) -> None:
        self.identity = current()
        self.initial = self.shown()

    def shown(self) -> dict[str, Any]:
        return {name: getattr(self.identity, name) for name in self.changes}

    @transaction.atomic
    def save(self, done: str, **fields: Any) -> str:
        fields = fields or {name: self.cleaned_data[name] for name in self.changes}
        identity, _ = Identity.objects.update_or_create(fields, pk=self.identity.pk)
        self.log([identity], done)
        return done


class Describe(IdentityAct):
    slug = "name"
    label = "Set the name and links"
    explanation = "The name shows in every page and title, in mail, in previews and on the app."
    changes = ("name", "welcome", "contact", "links")

    name = forms.CharField(max_length=NAME_LENGTH, validators=[validate_line])
    welcome = forms.CharField(
        label="A line of welcome (optional)",
        max_length=WELCOME_LENGTH,
        required=False,
        validators=[validate_line],
        help_text="Shown on the home page, and by search engines.",
    )
    contact = forms.CharField(
        label="Contact (optional)",
        max_length=CONTACT_LENGTH,
        required=False,
        validators=[validate_line],
        help_text="An email address or a web address. Anyone can read it.",
    )
    links = forms.CharField(
        label="Footer links (optional)",
        max_length=2000,
        required=False,
        widget=forms.Textarea({"rows": 4, "placeholder": "Our club https://example.org"}),
        help_text=f"Up to {MAX_LINKS}, one a line: its words, and then its address.",
    )

    def prepare(self) -> None:
        super().prepare()
        self.initial["links"] = "\n".join(map("{label} {url}".format_map, self.identity.links))

    def clean_contact(self) -> str:
        contact: str = self.cleaned_data["contact"]
        try:
            if contact:
                (validate_url if "://" in contact else validate_email)(contact)
        except ValidationError:
            raise ValidationError("Give an email address, or one that starts https://.") from None
        return contact

    def clean_links(self) -> list[dict[str, str]]:
        lines = [line.strip() for line in self.cleaned_data["links"].splitlines()]
        links = [_read_link(number, line) for number, line in enumerate(lines, 1) if line]
        if len(links) > MAX_LINKS:
            raise ValidationError(f"The footer has room for {MAX_LINKS} links.")
        return links

    def perform(self) -> str:
        return self.save(f"Saved the name “{self.cleaned_data['name']}”, and the links.")


def _read_link(number: int, line: str) -> dict[str, str]:
    *words, url = line.split()
    label = " ".join(words)
    try:
        # A path on this site will do too.
        if not re.fullmatch(r"(/[\w.-]+)+/?", url):
            validate_url(url)
    except ValidationError:
        raise ValidationError(f"Line {number} must end in an address, as in https://…") from None
    if not 0 < len(label) <= LABEL_LENGTH:
        raise ValidationError(
            f"Line {number} needs words before its address, of {LABEL_LENGTH} characters at most."
        )
    try:
        validate_line(label)
    except ValidationError as error:
        raise ValidationError(f"The label on line {number}: {error.message}") from None
    return {"label": label, "url": url}


class SetLogo(IdentityAct):
    slug = "logo"
    label = "Set the logo"
    explanation = "It becomes the site's icon too. A square picture of 512 pixels looks best."
    changes = ("logo_digest",)
    is_slow = True

    file = forms.FileField(
        label="Picture",
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp,image/gif"}),
        help_text=f"PNG, JPEG, WebP or GIF, of {logos.MAX_BYTES >> 20} MB at most.",
    )

    def clean_file(self) -> bytes:
        return logos.reencode(self.cleaned_data["file"])

    def perform(self) -> str:
        return self.save("Set the logo.", **logos.stored_fields(self.cleaned_data["file"]))


class RemoveLogo(IdentityAct):
    slug = "unlogo"
    label = "Remove the logo"
    explanation = "The site goes back to the spade that it came with."
    changes = ("logo_digest",)

    def perform(self) -> str:
        return self.save("Removed the logo.", logo="", logo_digest="")


class Announce(IdentityAct):
    slug = "announce"
    label = "Announce"
    explanation = "It tops every page but the card table, until it ends or a player dismisses it."
    changes = ("announcement", "announced_until")

    announcement = forms.CharField(max_length=ANNOUNCEMENT_LENGTH, validators=[validate_line])
    announced_until = DayField(label="Its last day")

    def prepare(self) -> None:
        super().prepare()
        if not self.identity.is_announcing:
            self.initial = {"announced_until": timezone.localdate() + timedelta(days=7)}

    def clean_announced_until(self) -> date:
        day: date = self.cleaned_data["announced_until"]
        if day < timezone.localdate():
            raise ValidationError("That day is over.")
        return day

    def perform(self) -> str:
        text, until = (self.cleaned_data[name] for name in self.changes)
        return self.save(f"Announced until {until}: {text}")


class EndAnnouncement(IdentityAct):
    slug = "unannounce"
    label = "End the announcement"
    explanation = "Pages stop showing it."
    changes = Announce.changes

    def perform(self) -> str:
        return self.save("Ended the announcement.", announcement="", announced_until=None)


def _document(label: str) -> forms.CharField:
    widget = forms.Textarea({"rows": 16})
    return forms.CharField(
        label=label, max_length=DOCUMENT_LENGTH, required=False, widget=widget, help_text=MARKDOWN
    )


class WritePrivacy(IdentityAct):
    slug = "privacy"
    label = "Write the privacy page"
    explanation = "Say who runs the site and where, and how long you keep logs and backups."
    changes = ("privacy", "lists_stored_data")

    privacy = _document("Your text")
    lists_stored_data = forms.BooleanField(
        label="Follow it with the list of what this software stores",
        required=False,
        help_text="Each release keeps that list true.",
    )

    def clean_lists_stored_data(self) -> bool:
        is_ticked: bool = self.cleaned_data["lists_stored_data"]
        if not is_ticked and not self.data.get("privacy", "").strip():
            raise ValidationError("Without the list or a text, the page would be empty.")
        return is_ticked

    def perform(self) -> str:
        return self.save("Saved the privacy page.")


class WriteTerms(IdentityAct):
    slug = "terms"
    label = "Write the terms"
    explanation = "The site has a terms page only while this has text."
    changes = ("terms",)

    terms = _document("Terms")

    def perform(self) -> str:
        return self.save("Saved the terms." if self.cleaned_data["terms"] else "Removed the terms.")


@admin.register(Identity)
class IdentityAdmin(AdminWithActs[Identity]):
    """There is one site, so one page stands for both its list and its row."""

    list_acts = (
        *(Describe, SetLogo, RemoveLogo),
        *(Announce, EndAnnouncement, WritePrivacy, WriteTerms),
    )

    def changelist_view(self, request: HttpRequest, *_: Any, **__: Any) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        identity = current()
        context = {
            "title": "Site",
            "site": identity,
            "logo": logos.logo_url(identity),
            "history": history_of(identity)[:HISTORY_LENGTH],
        }
        return self.render(request, "admin/identity.html", **context)

    change_view = changelist_view
