from typing import Any

from django.conf import settings
from django.middleware.csrf import get_token
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response

from accounts import renaming
from accounts.api.access import MemberView
from accounts.api.preferences import PreferencesSerializer
from accounts.models import Player
from accounts.profile import change_profile, delete_account
from config.base.api import fields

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


def _describe(player: Player) -> Response:
    return Response(
        {
            "username": player.user.username if player.user else None,
            "account": player.user_id,
            "renamed_from": renaming.renamed_from(player.user) if player.user else None,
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
        return _describe(self.visitor or Player())

    @extend_schema(request=MeChangeSerializer, responses=MeSerializer)
    def patch(self, request: Request) -> Response:
        """Change some settings. The rest stay as they are."""
        change = MeChangeSerializer().run_validation(request.data)
        if change.get("seen_rename") and self.player.user:
            renaming.dismiss_notice(self.player.user)
        return _describe(
            change_profile(self.player, change.get("preferences", {}), change.get("listed"))
        )


class DeletionView(MemberView):
    @extend_schema(request=DeletionSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Delete the account, with its games and results, for good."""
        body = DeletionSerializer().run_validation(request.data)
        delete_account(self.http_request, body.get("password"))
        return Response(status=204)
