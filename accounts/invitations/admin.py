"""Staff's invitation links."""

from datetime import timedelta
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import Invitation
from config.base.admin.acts import Act, is_administrator
from config.base.admin.pages import AdminWithActs, badge, page_url
from config.base.text import counted

NOT_IN_FORCE = {
    "open": "Anyone can sign up, so nobody needs a link until YUKON_SIGNUP is invite.",
    "closed": "Sign-up is closed, so no link works until YUKON_SIGNUP is invite.",
}


def state_in_words(invitation: Any) -> str:
    """For a row of InvitationAdmin's queryset."""
    if invitation.is_revoked:
        return "Revoked"
    if invitation.uses >= invitation.max_uses:
        return "Used up"
    if invitation.expires_at <= timezone.now():
        return "Expired"
    return "Open" if invitation.is_usable else "Suspended"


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
        invitation = Invitation.objects.create(
            name=name, max_uses=max_uses, expires_at=expires_at, made_by_id=self.request.user.pk
        )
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
        return state_in_words(subject) in ("Open", "Suspended")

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

    def get_queryset(self, request: HttpRequest) -> QuerySet[Invitation]:
        is_usable = Exists(Invitation.usable().filter(pk=OuterRef("pk")))
        return super().get_queryset(request).annotate(is_usable=is_usable)

    def page_context(self, request: HttpRequest, subject: Invitation) -> dict[str, Any]:
        path = f"/signup?invitation={subject.code}"
        link = settings.YUKON_URL + path if settings.YUKON_URL else request.build_absolute_uri(path)
        # A moderator who could read the others' links would keep them after losing the role.
        may_read = subject.made_by_id == request.user.pk or is_administrator(request)
        return {
            "link": link if may_read and state_in_words(subject) == "Open" else "",
            "is_suspended": state_in_words(subject) == "Suspended",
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
