"""The caller's own account: settings, name, email addresses and deletion."""

from copy import copy
from typing import Any, cast

from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib.auth import authenticate, logout
from django.core.exceptions import ValidationError
from django.db.models import Case, F, OuterRef, Subquery, Value, When
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import mail, names, renames
from accounts.access import MemberView
from accounts.lockout import WINDOW_MINUTES
from accounts.login import methods
from accounts.models import Mail, Player, User
from accounts.players import change_profile, delete_user
from config.base import fields
from config.base.errors import ApiError
from config.base.rate_limits import RateLimit


class PreferencesSerializer(serializers.Serializer[Any]):
    """The settings that the player has chosen. The page has a default for each of the others."""

    autoplay = fields.Boolean(required=False)
    select_and_place = fields.Boolean(required=False)
    auto_complete = fields.Boolean(required=False)
    winnable = fields.Boolean(required=False)
    live_verdict = fields.Boolean(required=False)
    show_odds = fields.Boolean(required=False)
    show_fits = fields.Boolean(required=False)
    theme = fields.Choice(["system", "light", "dark"], required=False)
    felt = fields.Choice(["green", "blue", "wine", "slate"], required=False)
    back = fields.Choice(["aurora", "pines", "lattice"], required=False)
    four_colours = fields.Boolean(required=False)
    left_handed = fields.Boolean(required=False)
    animation = fields.Choice(["off", "fast", "normal", "slow"], required=False)
    sound = fields.Boolean(required=False)
    hide_clock = fields.Boolean(required=False)
    auto_break = fields.Boolean(required=False)
    seen_intro = fields.Boolean(required=False)


def delete_account(request: HttpRequest, password: str | None) -> None:
    user = request.user
    assert isinstance(user, User)
    if password is not None:
        _check_password(request, password)
    elif methods.has_other_than_password(request, user):
        methods.require_confirmed(request)
    else:
        raise ApiError("invalid_request", "password: This field is required.")
    if user.is_staff:
        # So that a site cannot lose its last administrator.
        raise ApiError("staff_account", "A staff account can be deleted only in the admin.", 403)
    # A copy, since Django blanks the id of what it deletes, and logging out reads it.
    delete_user(copy(user))
    logout(request)


def _check_password(request: HttpRequest, password: str) -> None:
    try:
        user = authenticate(request, username=request.user.get_username(), password=password)
    except ValidationError as lock:
        wait = WINDOW_MINUTES * 60
        raise ApiError("too_many_login_attempts", lock.messages[0], 429, retry_after=wait) from None
    if user is None:
        raise ApiError("incorrect_password", "That is not your password.")


LISTED = "Whether the player appears on public leaderboards."


class MeSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(allow_null=True)
    account = serializers.IntegerField(allow_null=True, help_text="Unlike the name, never changes.")
    renamed_from = serializers.CharField(
        allow_null=True, help_text="The name that staff changed, until `seen_rename` is sent."
    )
    is_staff = serializers.BooleanField()
    listed = serializers.BooleanField(help_text=LISTED)
    preferences = PreferencesSerializer()
    sends_mail = serializers.BooleanField(help_text="Whether the site has a mail server.")
    prints_mail = serializers.BooleanField(help_text="Mail goes to the server's console instead.")
    signup = serializers.ChoiceField(("open", "invite", "closed"), help_text="Who may join.")


class MeChangeSerializer(serializers.Serializer[Any]):
    listed = fields.Boolean(required=False, help_text=LISTED)
    preferences = PreferencesSerializer(required=False)
    seen_rename = fields.Boolean(required=False, help_text="True clears `renamed_from`.")


class DeletionSerializer(serializers.Serializer[Any]):
    password = fields.Text(
        required=False,
        help_text="An account with another way in can leave it out, just after confirming.",
    )


def _me_reply(player: Player) -> Response:
    return Response(
        {
            "username": player.user.username if player.user else None,
            "account": player.user_id,
            "renamed_from": renames.renamed_from(player.user) if player.user else None,
            "is_staff": bool(player.user and player.user.is_staff),
            "listed": player.listed,
            "preferences": player.preferences,
            "sends_mail": settings.YUKON_SENDS_MAIL,
            "prints_mail": settings.YUKON_PRINTS_MAIL,
            "signup": settings.YUKON_SIGNUP,
        }
    )


class MeView(MemberView):
    def admit(self) -> None:
        if self.request.method not in SAFE_METHODS:
            super().admit()

    @extend_schema(responses=MeSerializer)
    def get(self, request: Request) -> Response:
        """Who is calling. Open to anyone. Sets the CSRF cookie."""
        get_token(self.http_request)
        return _me_reply(self.visitor or Player())

    @extend_schema(request=MeChangeSerializer, responses=MeSerializer)
    def patch(self, request: Request) -> Response:
        """Change some settings. The rest stay as they are."""
        change = MeChangeSerializer().run_validation(request.data)
        if change.get("seen_rename") and self.player.user:
            renames.dismiss_notice(self.player.user)
        return _me_reply(
            change_profile(self.player, change.get("preferences", {}), change.get("listed"))
        )


class DeletionView(MemberView):
    @extend_schema(request=DeletionSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Delete the account, with its games and results, for good."""
        body = DeletionSerializer().run_validation(request.data)
        delete_account(self.http_request, body.get("password"))
        return Response(status=204)


ATTEMPTS = RateLimit("changes of name", 20)


class NewNameSerializer(serializers.Serializer[Any]):
    username = fields.Text(max_length=names.MAX_LENGTH)


class OwnNameSerializer(NewNameSerializer):
    may_change_at = serializers.DateTimeField(allow_null=True, help_text="Null if it may now.")


def _name_reply(user: User) -> Response:
    return Response({"username": user.username, "may_change_at": renames.next_own_rename(user)})


class NameView(MemberView):
    @extend_schema(responses=OwnNameSerializer)
    def get(self, request: Request) -> Response:
        """The caller's name, and when they may next change it."""
        return _name_reply(cast(User, self.player.user))

    @extend_schema(request=NewNameSerializer, responses=OwnNameSerializer)
    def put(self, request: Request) -> Response:
        """Change the caller's name, once in 30 days. Nobody else can take the old one that long."""
        name = NewNameSerializer().run_validation(request.data)["username"]
        ATTEMPTS.spend(self.player.pk)
        user = cast(User, self.player.user)
        renames.rename_self(user, name)
        return _name_reply(user)


class AddressSerializer(serializers.Serializer[Any]):
    email = serializers.CharField()
    verified = serializers.BooleanField()
    last_mail = serializers.ChoiceField(
        Mail.State.values,
        allow_null=True,
        help_text="What became of the latest message to it. Null if there was none in three days.",
    )


class EmailsView(MemberView):
    @extend_schema(responses=AddressSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The caller's email addresses, oldest first."""
        state = Case(When(mail.is_late(), then=Value(Mail.State.REFUSED)), default=F("state"))
        latest = Mail.objects.filter(address=OuterRef("pk")).order_by("-pk").values(now=state)[:1]
        addresses = EmailAddress.objects.filter(user=self.player.user).order_by("pk")
        return Response(list(addresses.values("email", "verified", last_mail=Subquery(latest))))


urlpatterns = [
    path("me", MeView.as_view()),
    path("me/name", NameView.as_view()),
    path("me/emails", EmailsView.as_view()),
    path("me/delete", DeletionView.as_view()),
]
