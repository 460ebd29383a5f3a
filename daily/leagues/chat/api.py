"""The routes of a league's chat. None gives the webhook's address back."""

from typing import Any
from uuid import UUID

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request

from accounts.access import MemberView
from config.base import fields
from config.base.api import endpoint
from config.base.rate_limits import RateLimit
from daily.leagues.api import LeagueSerializer, with_members
from daily.leagues.chat import connections
from daily.leagues.models import League

# Limited because each waits for another site, and posts in someone's chat.
TESTS = RateLimit("test messages", 5)


class WebhookSerializer(serializers.Serializer[Any]):
    address = fields.Text(max_length=500, help_text="A Slack or Discord webhook's URL.")


class ChatView(MemberView):
    @endpoint(LeagueSerializer, body=WebhookSerializer)
    def put(self, request: Request, id: UUID, body: dict[str, Any]) -> League:
        """Send a test message to a webhook, and keep the webhook if it arrives. For organisers."""
        TESTS.spend(self.player.pk)
        return with_members(connections.connect(self.player, id, body["address"]), self.player)

    @endpoint(LeagueSerializer)
    def delete(self, request: Request, id: UUID) -> League:
        """Stop posting, and forget the webhook. For organisers."""
        return with_members(connections.disconnect(self.player, id), self.player)


class ChatTestView(MemberView):
    @endpoint({204: None})
    def post(self, request: Request, id: UUID) -> None:
        """Send another test message. For organisers."""
        TESTS.spend(self.player.pk)
        connections.send_test(self.player, id)


urlpatterns = [
    path("leagues/<uuid:id>/chat", ChatView.as_view()),
    path("leagues/<uuid:id>/chat/test", ChatTestView.as_view()),
]
