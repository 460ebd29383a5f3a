"""Finished races, and other players' cards for those who may see them."""

from django.utils.decorators import method_decorator
from django.views.decorators.gzip import gzip_page
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import Player
from config.base.errors import Refusal, not_found
from config.base.http.rate_limits import RateLimit
from games.api.frames import FramesSerializer, frame_json
from games.api.game_json import TableSerializer, table_json
from games.frames import game_frames
from games.races.api.race_json import RaceSerializer, race_json
from games.races.api.race_view import RaceView
from games.races.models import Lobby, Racer, State
from games.races.visiting import Visit, look, visit

REPLAYS = RateLimit("replays of races", 60)


class WatchedTableSerializer(TableSerializer):
    version = serializers.IntegerField()


class ResultView(RaceView):
    @extend_schema(operation_id="races_result", responses=RaceSerializer)
    def get(self, request: Request, code: str, number: int) -> Response:
        """One of the lobby's finished races, with the score as it then stood."""
        return Response(race_json(_finished(self.lobby(code), number, self.visitor)))


class TableView(RaceView):
    @extend_schema(responses=WatchedTableSerializer)
    def get(self, request: Request, code: str, player: int) -> Response:
        """Another player's table. For those who have won the race that is on."""
        found = visit(self.lobby(code), self.known_player())
        own = found.own_racer
        if own is None or own.status != Racer.Status.WON:
            raise Refusal("not_won", "Only a player who has won may watch the others.", 403)
        if found.state != State.RACING:
            raise Refusal("race_over", "This race is over.", 409)
        racer = _racer(found, player)
        game = racer.game
        position = game.trail.position if game else racer.race.deal.start
        return Response({**table_json(position), "version": game.version if game else 0})


@method_decorator(gzip_page, name="dispatch")
class ReplayView(RaceView):
    @extend_schema(responses=FramesSerializer)
    def get(self, request: Request, code: str, number: int, player: int) -> Response:
        """A player's game, up to the end of a finished race. For those who ran in it."""
        viewer = self.known_player()
        found = _finished(self.lobby(code), number, viewer)
        if found.own_racer is None:
            raise Refusal("not_in_race", "Only those who ran in a race can replay it.", 403)
        racer = _racer(found, player)
        if racer.game is None or racer.seat.player_id is None:
            raise not_found("There is no game to replay.")
        if racer.race.deal.is_secret():
            raise Refusal("deal_secret", "This deal is secret until its board closes.", 403)
        REPLAYS.spend(viewer.pk)
        frames = game_frames(racer.game)
        if racer.status != Racer.Status.WON:
            end_ms = racer.race.ms_at(racer.race.ends_at)
            frames = frames[:1] + [frame for frame in frames[1:] if (frame.at_ms or 0) < end_ms]
        return Response({"frames": [frame_json(frame) for frame in frames]})


def _finished(lobby: Lobby, number: int, visitor: Player | None) -> Visit:
    if number > lobby.number:
        raise not_found("This lobby has had no such race.")
    found = visit(lobby, visitor) if number == lobby.number else look(lobby, number, visitor)
    if found.race is None or found.race.number != number:
        raise not_found("This lobby has had no such race.")
    if not found.race.is_settled:
        raise Refusal("race_on", "This race is not over yet.", 409)
    return found


def _racer(found: Visit, seat_id: int) -> Racer:
    for racer in found.racers:
        if racer.seat_id == seat_id and racer.seat.is_person:
            return racer
    raise not_found("No such player ran in this race.")
