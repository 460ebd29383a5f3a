"""The views that every API view extends: who may call, the CSRF check and the rate limit."""

from contextlib import suppress
from typing import Any

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from rest_framework.authentication import CSRFCheck
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.guests import create_guest, current_player
from accounts.models import Player, User
from accounts.time_zones import note_visit
from config.base.api import DATA_POLICY
from config.base.errors import ApiError, csrf_failed
from config.base.languages import ENGLISH_PATHS, use_language
from config.base.rate_limits import RateLimit, network_of

PLAYER_REQUESTS = RateLimit("requests", 1200)
ADDRESS_REQUESTS = RateLimit("requests from one address", 12000)
NEW_GUESTS = RateLimit("new guests from one address", 300)


class PublicView(APIView):
    """Open to anyone. `visitor` is the caller's player, if they have one."""

    visitor: Player | None

    @property
    def default_response_headers(self) -> dict[str, str]:
        return {**super().default_response_headers, **DATA_POLICY, "Cache-Control": "no-store"}

    def initialize_request(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Request:
        """Keeps Django's own request, since the `user` of DRF's wrapper is not the session's."""
        self.http_request = request
        return super().initialize_request(request, *args, **kwargs)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        self.visitor = current_player(self.http_request)
        if self.visitor:
            use_language(self.visitor.language)
        self.admit()
        if request.method not in SAFE_METHODS:
            _check_csrf(self.http_request)
        if self.visitor:
            PLAYER_REQUESTS.spend(self.visitor.pk)
            note_visit(self.visitor)
        else:
            ADDRESS_REQUESTS.spend(network_of(self.http_request))
        super().initial(request, *args, **kwargs)

    def admit(self) -> None:
        """Raise ApiError if the visitor may not call this view."""

    def player_or_new_guest(self) -> Player:
        if self.visitor is None:
            NEW_GUESTS.spend(network_of(self.http_request))
            self.visitor = create_guest(self.http_request)
        return self.visitor

    def perform_authentication(self, request: Request) -> None:
        """Django's middleware has authenticated the request. DRF would reset its user."""

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, Player.DoesNotExist):
            exc = ApiError("not_authenticated", gettext("This account has been deleted."), 401)
        return super().handle_exception(exc)


def use_account_language(request: HttpRequest) -> None:
    """For a view outside the API. The browser's language stays if the database is down."""
    with suppress(OperationalError, InterfaceError):
        # A request that fails early has no `user`.
        user = None if request.path.startswith(ENGLISH_PATHS) else getattr(request, "user", None)
        if isinstance(user, User):
            use_language(user.player.language)


def sees_results(visitor: Player | None) -> bool:
    """Where not everyone may sign up, other players' names and results need a login."""
    return settings.YUKON_SIGNUP == "open" or bool(visitor and visitor.user_id)


def check_sees_results(visitor: Player | None) -> None:
    if not sees_results(visitor):
        raise ApiError(
            "not_authenticated", gettext("Log in to see this site's players and results."), 401
        )


class ResultsView(PublicView):
    """For whoever may see other players' names and results."""

    def admit(self) -> None:
        check_sees_results(self.visitor)


class PlayerView(PublicView):
    """For users and known guests."""

    player: Player

    def admit(self) -> None:
        if self.visitor is None:
            raise ApiError("not_authenticated", gettext("Log in to do this."), 401)
        self.player = self.visitor


class MemberView(PlayerView):
    """For users who are logged in."""

    user: User

    def admit(self) -> None:
        super().admit()
        if self.player.user is None:
            raise ApiError("not_authenticated", gettext("Log in to do this."), 401)
        self.user = self.player.user


def _check_csrf(request: HttpRequest) -> None:
    """DRF checks the token only for logged-in users, and guests write too."""
    check = CSRFCheck(lambda _: HttpResponse())
    if reason := check.process_view(request, lambda _: HttpResponse(), (), {}):
        raise csrf_failed(reason)
