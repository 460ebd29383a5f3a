"""Everything the site holds about the caller, as one file."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.access import MemberView
from accounts.models import User
from config.base.http.rate_limits import RateLimit
from daily.export import player_data
from games.api.export import player_games

DOWNLOADS = RateLimit("downloads", 5)


class PersonalDataSerializer(serializers.Serializer[Any]):
    account = serializers.DictField()
    games = serializers.ListField(child=serializers.DictField())
    daily = serializers.DictField()


class PersonalDataView(MemberView):
    @extend_schema(responses=PersonalDataSerializer)
    def get(self, request: Request) -> Response:
        """The caller's account, games, daily results and leagues."""
        DOWNLOADS.spend(self.player.pk)
        user = User.objects.values("username", "email", "date_joined", "last_login")
        account = {
            **user.get(player=self.player),
            "listed": self.player.listed,
            "preferences": self.player.preferences,
        }
        data = {
            "account": account,
            "games": list(player_games(self.player)),
            "daily": player_data(self.player),
        }
        disposition = 'attachment; filename="yukon-data.json"'
        return Response(data, headers={"Content-Disposition": disposition})
