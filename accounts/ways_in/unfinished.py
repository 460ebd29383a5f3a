"""allauth makes the user before their first passkey. If that never comes, the user goes again."""

from datetime import timedelta

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from accounts import joining
from accounts.locks import lock_players
from accounts.models import UnfinishedSignup, User
from config.base.errors import Refusal

SESSION_KEY = "unfinished_signup"
TIME_ALLOWED = timedelta(minutes=15)


def begin(request: HttpRequest, user: User, invitation: str) -> None:
    """The invitation is not used yet, so that cancelling the device's prompt does not waste it."""
    joining.check_may_join(invitation)
    signup = UnfinishedSignup.objects.create(user=user, invitation=invitation)
    request.session[SESSION_KEY] = signup.pk


def current(request: HttpRequest) -> UnfinishedSignup:
    signup = UnfinishedSignup.objects.filter(_own(request)).exclude(_late()).first()
    if signup is None:
        raise start_again()
    return signup


def start_again() -> Refusal:
    return Refusal("signup_expired", "This sign-up has ended. Start it again.", 409)


@transaction.atomic
def finish(request: HttpRequest) -> None:
    lock_players(Q(user=current(request).user_id))
    # Read again: another tab may have dropped it before the lock was had.
    signup = current(request)
    joining.admit(signup.invitation)
    signup.delete()


def drop(request: HttpRequest | None = None) -> None:
    """Free the names of the sign-ups that ran out of time, and of the caller's own."""
    dropped = UnfinishedSignup.objects.filter(_late() | _own(request) if request else _late())
    if dropped.exists():
        with transaction.atomic():
            lock_players(Q(user__in=_users(dropped)))
            _users(dropped).delete()
            dropped.delete()


def _users(signups: QuerySet[UnfinishedSignup]) -> QuerySet[User]:
    """Staff may have given one a password meanwhile, and that account stays."""
    users = User.objects.filter(pk__in=signups.values("user"))
    return users.filter(password__startswith=UNUSABLE_PASSWORD_PREFIX)


def _own(request: HttpRequest) -> Q:
    return Q(pk=request.session.get(SESSION_KEY, 0))


def _late() -> Q:
    return Q(started_at__lt=timezone.now() - TIME_ALLOWED)
