"""Passkeys, each of which logs in by itself, and signing up with one."""

import ipaddress
import struct
from datetime import timedelta
from typing import Any

from allauth.account.stages import LoginStageController
from allauth.headless.mfa.views import LoginWebAuthnView, SignupWebAuthnView
from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.models import Authenticator
from allauth.mfa.webauthn.stages import PasskeySignupStage
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.http.request import split_domain_port
from django.utils import timezone
from django.utils.crypto import salted_hmac
from fido2.cose import CoseKey
from fido2.utils import websafe_decode, websafe_encode
from fido2.webauthn import AuthenticationResponse, RegistrationResponse

from accounts.invitations.signup import admit, check_may_join
from accounts.models import UnfinishedSignup, User
from accounts.players import lock_players
from config.base.errors import ApiError

# fido2 has no error of its own for bytes that it cannot decode.
UNREADABLE = (AttributeError, LookupError, RecursionError, TypeError, ValueError, struct.error)


def check_credential(credential: dict[str, Any], *, is_new: bool) -> None:
    try:
        if is_new:
            _read_new(credential)
        else:
            AuthenticationResponse.from_dict(credential)
    except UNREADABLE:
        raise ApiError("invalid", "That is not a passkey's answer.", param="credential") from None


def _read_new(credential: dict[str, Any]) -> None:
    key = RegistrationResponse.from_dict(credential).response.attestation_object.auth_data
    algorithm = key.credential_data and key.credential_data.public_key.ALGORITHM
    if algorithm not in CoseKey.supported_algorithms():
        raise ValueError("It holds no key that could be checked.")
    # allauth reads this whenever it lists the passkey.
    credential.get("clientExtensionResults", {}).get("credProps", {}).get("rk")


SESSION_KEY = "unfinished_signup"
TIME_ALLOWED = timedelta(minutes=15)


def begin(request: HttpRequest, user: User, invitation: str) -> None:
    """The invitation is not used yet, so that cancelling the device's prompt does not waste it."""
    check_may_join(invitation)
    signup = UnfinishedSignup.objects.create(user=user, invitation=invitation)
    request.session[SESSION_KEY] = signup.pk


def current(request: HttpRequest) -> UnfinishedSignup:
    signup = UnfinishedSignup.objects.filter(_own(request)).exclude(_late()).first()
    if signup is None:
        raise start_again()
    return signup


def start_again() -> ApiError:
    return ApiError("signup_expired", "This sign-up has ended. Start it again.", 409)


@transaction.atomic
def finish(request: HttpRequest) -> None:
    lock_players(Q(user=current(request).user_id))
    # Read again: another tab may have dropped it before the lock was had.
    signup = current(request)
    admit(signup.invitation)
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


MAX_PASSKEYS = 20
MAX_NAME_LENGTH = 100
HANDLE_SEPARATOR = b"."


class PasskeyAdapter(DefaultMFAAdapter):
    error_messages = DefaultMFAAdapter.error_messages | {
        "incorrect_code": "That passkey was not accepted. It may be removed, or for another site."
    }

    def generate_authenticator_name(self, user: Any, type: Any) -> str:
        return "Passkey"

    def get_public_key_credential_user_entity(self, user: Any) -> dict[str, Any]:
        """A device keeps one passkey for each host name and `id`, and lists it under `name`.

        allauth's id is the primary key alone, which a site on another port has too, and which a
        restore can give to a second account. Its name is the email.
        """
        entity = super().get_public_key_credential_user_entity(user)
        account = f"{self.request.get_host()} {user.date_joined.timestamp()}"
        suffix = salted_hmac(__name__, account, algorithm="sha256").hexdigest()[:32].encode()
        return entity | {"id": entity["id"] + HANDLE_SEPARATOR + suffix, "name": user.username}


class PasskeyLoginView(LoginWebAuthnView):
    def handle_input(self, data: Any) -> Any:
        """Leaves allauth the primary key, which is all that an older passkey's handle has.

        The handle only finds the user. The signature is then checked with that user's keys.
        """
        credential = (data or {}).get("credential")
        if credential and isinstance(handle := credential["response"].get("userHandle"), str):
            primary_key = websafe_decode(handle).partition(HANDLE_SEPARATOR)[0]
            credential["response"]["userHandle"] = websafe_encode(primary_key)
        return super().handle_input(data)


def host_name(request: HttpRequest) -> str:
    return split_domain_port(request.get_host())[0]


def address_allows_passkeys(request: HttpRequest) -> bool:
    """Browsers tie a passkey to a host name, and offer one only over TLS or on localhost."""
    host = host_name(request)
    try:
        ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return request.is_secure() or f".{host}".endswith(".localhost")
    return False


def check_address(request: HttpRequest) -> None:
    if not address_allows_passkeys(request):
        detail = "Passkeys need an https address with a host name, or localhost."
        raise ApiError("passkeys_unavailable", detail, 409)


def check_room(request: HttpRequest) -> None:
    if Authenticator.objects.filter(user_id=request.user.pk or 0).count() >= MAX_PASSKEYS:
        detail = f"An account can have {MAX_PASSKEYS} passkeys at most."
        raise ApiError("too_many_passkeys", detail, 409)


class PasskeySignupView(SignupWebAuthnView):
    def handle(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.method != "POST":
            signup = current(request)
            stage = LoginStageController.enter(request, PasskeySignupStage.key)
            if not stage or stage.login.user != signup.user:
                raise start_again()
        return super().handle(request, *args, **kwargs)

    def put(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        finish(request)
        return super().put(request, *args, **kwargs)
