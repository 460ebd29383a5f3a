"""On a site that needs an invitation, a league's link is one."""

from typing import Any

from django.dispatch import receiver

from accounts.signals import invitation_shown
from daily.leagues.membership import MAX_MEMBERS, members_of
from daily.models import League


@receiver(invitation_shown)
def invites_to_a_league(code: str, **_: Any) -> bool:
    """Not if every member is banned, or they could invite themselves back."""
    league = League.objects.filter(invite_code=code).first()
    return league is not None and 0 < members_of(league).count() < MAX_MEMBERS
