"""Who may make an account, as YUKON_SIGNUP says. Every kind of sign-up comes through here."""

from typing import Any

from django.conf import settings
from django.db.models import F
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.utils.translation import gettext_lazy

from accounts.models import Invitation, User
from accounts.signals import invitation_shown
from config.base.errors import ApiError

CLOSED = gettext_lazy("This site is not taking new players.")
NEEDED = gettext_lazy(
    "New players need an invitation. Ask a player or whoever runs this site for a link."
)
INVALID = gettext_lazy(
    "This invitation has expired, was used up or was withdrawn. Ask for a new link."
)


def check_may_join(code: str) -> None:
    """Raises ApiError with the reason. `code` is a league's or staff's invitation, or empty."""
    if settings.YUKON_SIGNUP == "open":
        return
    if settings.YUKON_SIGNUP == "closed":
        raise ApiError("signup_closed", CLOSED, 403)
    if not code:
        raise ApiError("invitation_needed", NEEDED, 403)
    if not (code.isalnum() and (_is_staffs(code) or _is_another_apps(code))):
        raise ApiError("invitation_invalid", INVALID, 403)


def use_invitation(code: str) -> None:
    """Count one use, or raise ApiError. Call it in the transaction that makes the account."""
    # One statement counts and checks, so that two sign-ups cannot share a last use.
    was_counted = (
        settings.YUKON_SIGNUP == "invite"
        and Invitation.usable().filter(code=code).update(uses=F("uses") + 1) > 0
    )
    if not was_counted:
        check_may_join(code)


@receiver(pre_delete, sender=User)
def revoke_invitations(instance: User, **_: Any) -> None:
    Invitation.objects.filter(made_by=instance).update(is_revoked=True)


def _is_staffs(code: str) -> bool:
    return Invitation.usable().filter(code=code).exists()


def _is_another_apps(code: str) -> bool:
    return any(answer for _, answer in invitation_shown.send(Invitation, code=code))
