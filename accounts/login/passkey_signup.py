"""Signing up with a passkey. The user is saved first, and deleted if no passkey follows."""

from datetime import timedelta
from typing import Any

from allauth.account.stages import LoginStageController
from allauth.headless.mfa.views import SignupWebAuthnView
from allauth.mfa.webauthn.stages import PasskeySignupStage
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone
from django.utils.translation import gettext

from accounts.invitations.signup import check_may_join, use_invitation
from accounts.models import UnfinishedSignup, User
from accounts.players import lock_players
from config.base.errors import ApiError

SESSION_KEY = "unfinished_signup"
TIME_ALLOWED = timedelta(minutes=15)


def begin_signup(request: HttpRequest, user: User, invitation: str) -> None:
    """The invitation is not used yet, so that cancelling the device's prompt does not waste it."""
    check_may_join(invitation)
    signup = UnfinishedSignup.objects.create(user=user, invitation=invitation)
    request.session[SESSION_KEY] = signup.pk


def _current(request: HttpRequest) -> UnfinishedSignup:
    signup = UnfinishedSignup.objects.filter(_own(request)).exclude(_late()).first()
    if signup is None:
        raise _expired()
    return signup


def _expired() -> ApiError:
    return ApiError("signup_expired", gettext("This sign-up has ended. Start it again."), 409)


@transaction.atomic
def _finish(request: HttpRequest) -> None:
    lock_players(Q(user=_current(request).user_id))
    # Read again: another tab may have discarded it while this waited for the lock.
    signup = _current(request)
    use_invitation(signup.invitation)
    signup.delete()


def discard_signups(request: HttpRequest | None = None) -> None:
    """Free the names of the sign-ups that ran out of time, and of the caller's own."""
    discarded = UnfinishedSignup.objects.filter(_late() | _own(request) if request else _late())
    if discarded.exists():
        with transaction.atomic():
            lock_players(Q(user__in=_users(discarded)))
            _users(discarded).delete()
            discarded.delete()


def _users(signups: QuerySet[UnfinishedSignup]) -> QuerySet[User]:
    """Their users, except any to whom staff have given a password meanwhile."""
    users = User.objects.filter(pk__in=signups.values("user"))
    return users.filter(password__startswith=UNUSABLE_PASSWORD_PREFIX)


def _own(request: HttpRequest) -> Q:
    return Q(pk=request.session.get(SESSION_KEY, 0))


def _late() -> Q:
    return Q(started_at__lt=timezone.now() - TIME_ALLOWED)


class PasskeySignupView(SignupWebAuthnView):
    def handle(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.method != "POST":
            signup = _current(request)
            stage = LoginStageController.enter(request, PasskeySignupStage.key)
            if not stage or stage.login.user != signup.user:
                raise _expired()
        return super().handle(request, *args, **kwargs)

    def put(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        _finish(request)
        return super().put(request, *args, **kwargs)
