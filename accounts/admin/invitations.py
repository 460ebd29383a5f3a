"""Staff's invitation links."""

from datetime import timedelta
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import Invitation
from config.base.admin.acts import Act
from config.base.admin.display import badge, counted, page_url
from config.base.admin.model_admin import AdminWithActs

NOT_IN_FORCE = {
    "open": "Anyone can sign up, so nobody needs a link until YUKON_SIGNUP is invite.",
    "closed": "Sign-up is closed, so no link works until YUKON_SIGNUP is invite.",
}


def state_in_words(invitation: Invitation) -> str:
    if invitation.is_revoked:
        return "Revoked"
    if invitation.uses >= invitation.max_uses:
        return "Used up"
    return "Expired" if invitation.expires_at <= timezone.now() else "Open"


class Invite(Act[Invitation]):
    slug = "invite"
    label = "Make an invitation"
    permission = "accounts.add_invitation"
    explanation = "You get a link to pass on. Whoever has it can make an account."

    name = forms.CharField(label="For", max_length=80, help_text="Only staff see this.")
    max_uses = forms.IntegerField(label="Accounts", initial=1, min_value=1, max_value=10_000)
    days = forms.IntegerField(label="Days that it lasts", initial=14, min_value=1, max_value=365)

    def prepare(self) -> None:
        self.note = NOT_IN_FORCE.get(settings.YUKON_SIGNUP, "")

    def perform(self) -> str:
        name, max_uses, days = (self.cleaned_data[key] for key in ("name", "max_uses", "days"))
        expires_at = timezone.now() + timedelta(days=days)
        invitation = Invitation.objects.create(name=name, max_uses=max_uses, expires_at=expires_at)
        self.log(
            [invitation], f"Made, for {counted(max_uses, 'account')} in {counted(days, 'day')}."
        )
        self.next_url = page_url(invitation)
        return "Made the invitation. Pass its link on."


class Revoke(Act[Invitation]):
    slug = "revoke"
    label = "Revoke"
    permission = "accounts.change_invitation"
    explanation = "The link stops working for good. Accounts that were made with it stay."
    is_dangerous = True

    @classmethod
    def applies(cls, subject: Invitation) -> bool:
        return state_in_words(subject) == "Open"

    def state_of(self, subject: Invitation) -> object:
        return subject.is_revoked

    def perform(self) -> str:
        self.subject.is_revoked = True
        self.subject.save(update_fields=["is_revoked"])
        self.log(self.subjects, "Revoked.")
        return "Revoked the invitation."


@admin.register(Invitation)
class InvitationAdmin(AdminWithActs[Invitation]):
    list_display = ("invited", "state", "used", "expires_at")
    ordering = ("-pk",)
    page_template = "admin/accounts/invitation.html"
    list_acts = (Invite,)
    page_acts = (Revoke,)

    def page_context(self, request: HttpRequest, subject: Invitation) -> dict[str, Any]:
        path = f"/signup?invitation={subject.code}"
        link = settings.YUKON_URL + path if settings.YUKON_URL else request.build_absolute_uri(path)
        return {
            "link": link if Revoke.applies(subject) else "",
            "note": NOT_IN_FORCE.get(settings.YUKON_SIGNUP, ""),
            "state": self.state(subject),
            "used": self.used(subject),
        }

    @admin.display(description="For")
    def invited(self, invitation: Invitation) -> str:
        return invitation.name

    def state(self, invitation: Invitation) -> str:
        return badge(state_in_words(invitation))

    def used(self, invitation: Invitation) -> str:
        return f"{invitation.uses:,} of {invitation.max_uses:,}"
