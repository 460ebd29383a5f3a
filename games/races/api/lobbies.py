"""Reading a race, and all that players do in its lobby."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from config.base.api import fields
from games.models import Grade
from games.races import lobbies, seats
from games.races.api.race_json import RaceSerializer, race_reply
from games.races.api.race_view import RaceView
from games.rules import VARIANTS

without_body = extend_schema(request=None, responses=RaceSerializer)


class RaceChoiceSerializer(serializers.Serializer[Any]):
    variant = fields.Choice(list(VARIANTS))
    grade = fields.Choice(Grade.values, required=False, help_text="Ungraded variants ignore it.")


class LobbyView(RaceView):
    @extend_schema(responses=RaceSerializer)
    def get(self, request: Request, code: str) -> Response:
        """The race that is on or is next. From its start, this deals the caller's game."""
        return race_reply(self.lobby(code), self.visitor)

    @extend_schema(request=RaceChoiceSerializer, responses=RaceSerializer)
    def put(self, request: Request, code: str) -> Response:
        """Choose the game and grade. For the host."""
        host = self.known_player()
        choice = RaceChoiceSerializer().run_validation(request.data)
        variant, grade = choice["variant"], choice.get("grade", "")
        return race_reply(lobbies.choose(host, self.lobby(code).pk, variant, grade), host)


class JoinView(RaceView):
    @without_body
    def post(self, request: Request, code: str) -> Response:
        """Join this race or, if it has started, the next. A stranger becomes a guest."""
        lobby = self.lobby(code)
        player = self.player_or_new_guest()
        return race_reply(seats.join(player, lobby.pk), player)


class LeaveView(RaceView):
    @without_body
    def post(self, request: Request, code: str) -> Response:
        """Leave the lobby, and forfeit a race that is on."""
        player = self.known_player()
        return race_reply(seats.leave(player, self.lobby(code).pk), player)


class StartView(RaceView):
    @without_body
    def post(self, request: Request, code: str) -> Response:
        """Begin the countdown. For the host."""
        host = self.known_player()
        return race_reply(lobbies.start(host, self.lobby(code)), host)


class RematchView(RaceView):
    @without_body
    def post(self, request: Request, code: str) -> Response:
        """Once the race is over, return its players to the lobby for the host to start the next."""
        player = self.known_player()
        return race_reply(lobbies.rematch(player, self.lobby(code).pk), player)


class SeatView(RaceView):
    @extend_schema(responses={200: RaceSerializer})
    def delete(self, request: Request, code: str, player: int) -> Response:
        """Remove a player who is not racing. They cannot join again. For the host."""
        host = self.known_player()
        return race_reply(seats.remove(host, self.lobby(code).pk, player), host)
