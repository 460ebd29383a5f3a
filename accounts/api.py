"""The caller's own account: settings, name, email addresses and deletion."""

from copy import copy
from datetime import datetime
from typing import Any

from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib.auth import logout
from django.db.models import Case, F, OuterRef, Subquery, Value, When
from django.middleware.csrf import get_token
from django.urls import path
from django.utils.translation import gettext
from rest_framework import serializers
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from accounts import mail, names, renames
from accounts.access import MemberView
from accounts.lockout import is_own_password
from accounts.login.methods import login_methods, require_confirmed
from accounts.models import Mail, Player, User
from accounts.players import change_profile, delete_user
from accounts.time_zones import TimeZoneField, choose_time_zone
from config.base import fields
from config.base.api import ReplySerializer, endpoint
from config.base.errors import ApiError
from config.base.rate_limits import RateLimit

LANGUAGES = list(settings.YUKON_LANGUAGES)

NAME_CHANGES = RateLimit("changes of name", 20)


class PreferencesSerializer(serializers.Serializer[Any]):
    """The settings that the player has chosen. The page has a default for each of the others."""

    autoplay = fields.Boolean(required=False)
    select_and_place = fields.Boolean(required=False)
    auto_complete = fields.Boolean(required=False)
    send_safe_home = fields.Boolean(required=False)
    winnable = fields.Boolean(required=False)
    live_verdict = fields.Boolean(required=False)
    show_odds = fields.Boolean(required=False)
    show_fits = fields.Boolean(required=False)
    theme = fields.Choice(["system", "light", "dark"], required=False)
    felt = fields.Choice(["green", "blue", "wine", "slate"], required=False)
    back = fields.Choice(["aurora", "pines", "lattice"], required=False)
    four_colours = fields.Boolean(required=False)
    large_print = fields.Boolean(required=False)
    left_handed = fields.Boolean(required=False)
    animation = fields.Choice(["off", "fast", "normal", "slow"], required=False)
    sound = fields.Boolean(required=False)
    hide_clock = fields.Boolean(required=False)
    auto_break = fields.Boolean(required=False)
    seen_intro = fields.Boolean(required=False)
    variant = fields.Text(
        required=False, allow_blank=True, max_length=16, help_text="The game that pages open on."
    )


class MeSerializer(ReplySerializer):
    username = serializers.CharField(allow_null=True)
    account = serializers.IntegerField(
        source="user_id", allow_null=True, help_text="Unlike the name, never changes."
    )
    renamed_from = serializers.CharField(
        allow_null=True, help_text="The name that staff changed, until `seen_rename` is sent."
    )
    is_staff = serializers.BooleanField()
    listed = serializers.BooleanField(
        help_text="Whether the player appears on public leaderboards."
    )
    time_zone = serializers.CharField(allow_null=True, help_text="Null until set: the site's.")
    language = serializers.ChoiceField(
        LANGUAGES, allow_null=True, help_text="Null until set: `Accept-Language` decides."
    )
    preferences = PreferencesSerializer()
    sends_mail = serializers.BooleanField(help_text="Whether the site has a mail server.")
    prints_mail = serializers.BooleanField(help_text="Mail goes to the server's console instead.")
    signup = serializers.ChoiceField(("open", "invite", "closed"), help_text="Who may join.")

    def get_username(self, player: Player) -> str | None:
        return player.user.username if player.user else None

    def get_renamed_from(self, player: Player) -> str | None:
        return renames.renamed_from(player.user) if player.user else None

    def get_time_zone(self, player: Player) -> str | None:
        return player.time_zone or None

    def get_is_staff(self, player: Player) -> bool:
        return bool(player.user and player.user.is_staff)

    def get_sends_mail(self, _: Player) -> bool:
        return settings.YUKON_SENDS_MAIL

    def get_prints_mail(self, _: Player) -> bool:
        return settings.YUKON_PRINTS_MAIL

    def get_signup(self, _: Player) -> str:
        return settings.YUKON_SIGNUP


class MeChangeSerializer(serializers.Serializer[Any]):
    listed = fields.Boolean(
        required=False, help_text="Whether the player appears on public leaderboards."
    )
    preferences = PreferencesSerializer(required=False)
    time_zone = TimeZoneField(
        required=False,
        help_text="An IANA name. The first applies at once, a later one when the day ends.",
    )
    language = fields.Choice(LANGUAGES, required=False, help_text="For sentences, mail and push.")
    seen_rename = fields.Boolean(required=False, help_text="True clears `renamed_from`.")


class MeView(MemberView):
    def admit(self) -> None:
        if self.request.method not in SAFE_METHODS:
            super().admit()

    @endpoint(MeSerializer)
    def get(self, request: Request) -> Player:
        """Who is calling. Open to anyone. Sets the CSRF cookie."""
        get_token(self.http_request)
        return self.visitor or Player()

    @endpoint(MeSerializer, body=MeChangeSerializer)
    def patch(self, request: Request, body: dict[str, Any]) -> Player:
        """Change some settings. The rest stay as they are."""
        if body.get("seen_rename"):
            self.user.former_names.update(seen=True)
        if "time_zone" in body:
            choose_time_zone(self.player, body["time_zone"])
        return change_profile(
            self.player, body.get("preferences", {}), body.get("listed"), body.get("language")
        )


class DeletionSerializer(serializers.Serializer[Any]):
    password = fields.Text(
        required=False,
        help_text="An account with another way in can leave it out, just after confirming.",
    )


class DeletionView(MemberView):
    @endpoint({204: None}, body=DeletionSerializer)
    def post(self, request: Request, body: dict[str, Any]) -> None:
        """Delete the account, with its games and results, for good."""
        if "password" in body:
            if not is_own_password(self.http_request, body["password"]):
                raise ApiError("incorrect_password", gettext("That is not your password."))
        elif any(each.kind != "password" for each in login_methods(self.http_request, self.user)):
            require_confirmed(self.http_request)
        else:
            raise serializers.ValidationError({"password": gettext("This field is required.")})
        if self.user.is_staff:
            # So that a site cannot lose its last administrator.
            detail = gettext("A staff account can be deleted only in the admin.")
            raise ApiError("staff_account", detail, 403)
        # A copy, since Django blanks the id of what it deletes, and logging out reads it.
        delete_user(copy(self.user))
        logout(self.http_request)


class NewNameSerializer(serializers.Serializer[Any]):
    username = fields.Text(max_length=names.MAX_LENGTH)


class OwnNameSerializer(NewNameSerializer, ReplySerializer):
    may_change_at = serializers.DateTimeField(allow_null=True, help_text="Null if it may now.")

    def get_may_change_at(self, user: User) -> datetime | None:
        return renames.next_own_rename(user)


class NameView(MemberView):
    @endpoint(OwnNameSerializer)
    def get(self, request: Request) -> User:
        """The caller's name, and when they may next change it."""
        return self.user

    @endpoint(OwnNameSerializer, body=NewNameSerializer)
    def put(self, request: Request, body: dict[str, Any]) -> User:
        """Change the caller's name, once in 30 days. Nobody else can take the old one that long."""
        NAME_CHANGES.spend(self.player.pk)
        renames.rename_self(self.user, body["username"])
        return self.user


class AddressSerializer(ReplySerializer):
    email = serializers.CharField()
    verified = serializers.BooleanField()
    last_mail = serializers.ChoiceField(
        Mail.State.values,
        allow_null=True,
        help_text="What became of the latest message to it. Null if there was none in three days.",
    )


class AddressListSerializer(serializers.ListSerializer[Any]):
    child = AddressSerializer()


class EmailsView(MemberView):
    @endpoint(AddressListSerializer)  # type: ignore[arg-type]
    def get(self, request: Request) -> list[EmailAddress]:
        """The caller's email addresses, oldest first."""
        state = Case(When(mail.is_late(), then=Value(Mail.State.REFUSED)), default=F("state"))
        latest = Mail.objects.filter(address=OuterRef("pk")).order_by("-pk").values(now=state)[:1]
        addresses = EmailAddress.objects.filter(user=self.user).order_by("pk")
        return list(addresses.annotate(last_mail=Subquery(latest)))


urlpatterns = [
    path("me", MeView.as_view()),
    path("me/name", NameView.as_view()),
    path("me/emails", EmailsView.as_view()),
    path("me/delete", DeletionView.as_view()),
]
