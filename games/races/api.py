"""The routes of races, and the one place that decides what anyone sees of one."""

from typing import Any

from django.db.models import Prefetch, Sum
from django.urls import path
from django.utils.decorators import method_decorator
from django.views.decorators.gzip import gzip_page
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import PublicView
from accounts.models import Player
from config.base import fields
from config.base.errors import ApiError, not_found
from config.base.fields import PageQuerySerializer, page_slice
from config.base.live import topics
from config.base.rate_limits import RateLimit, network_of
from games.frames import game_frames
from games.models import Grade
from games.play.actions import own_game
from games.play.api import FramesSerializer, TableSerializer, frame_json, table_json
from games.races import lobbies, progress, rivals, seats, visits
from games.races.events import moments_ahead
from games.races.lobbies import check_topic, find_lobby
from games.races.models import Lobby, Pace, Racer, Seat, State
from games.races.visits import Visit, look, visit
from games.rules import VARIANTS


class RacePlayerSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(help_text="The same through rematches, and the key in events.")
    name = serializers.CharField()
    kind = serializers.ChoiceField(Seat.Kind.values)
    mine = serializers.BooleanField()
    host = serializers.BooleanField()
    presence = serializers.ChoiceField(["here", "away", "left"])
    ready = serializers.BooleanField(help_text="Has asked for this rematch.")
    score = serializers.IntegerField(help_text="A point for each player beaten, in all races here.")
    status = serializers.ChoiceField(["waiting", *Racer.Status.values])
    how_far = serializers.IntegerField(help_text="Now or, once they stop racing, at the furthest.")
    version = serializers.IntegerField(help_text="Of their game. A higher one is newer.")
    moves = serializers.IntegerField()
    place = serializers.IntegerField(allow_null=True)
    elapsed_ms = serializers.IntegerField(allow_null=True, help_text="Of a win.")
    too_fast = serializers.BooleanField(help_text="Won faster than a person can play.")
    replayable = serializers.BooleanField(
        help_text="Once the race is over, there is a game to see."
    )
    progress = serializers.ListField(
        child=serializers.ListField(child=serializers.IntegerField()),
        help_text="Pairs of ms and how far, once the race is over. "
        "Those of a recording are given from the countdown on, and a program's once it is ready.",
    )


class RaceSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    number = serializers.IntegerField(help_text="1, and one more at each rematch.")
    variant = serializers.ChoiceField(list(VARIANTS))
    grade = serializers.ChoiceField(Grade.values, allow_null=True)
    state = serializers.ChoiceField(State.values)
    now = serializers.DateTimeField(help_text="The server's clock.")
    starts_at = serializers.DateTimeField(allow_null=True)
    ends_at = serializers.DateTimeField(allow_null=True, help_text="At the latest.")
    game = serializers.UUIDField(allow_null=True, help_text="The caller's, from the start.")
    deal = serializers.CharField(allow_null=True, help_text="Its code, once the race is over.")
    players = RacePlayerSerializer(many=True, help_text="In this race, or else in the lobby.")
    waiting = RacePlayerSerializer(many=True, help_text="Those who will join the next.")
    joined = serializers.BooleanField(help_text="The caller is in the lobby.")
    removed = serializers.BooleanField(help_text="The host has removed the caller.")
    solo = serializers.BooleanField(help_text="Against a program or a recording.")
    members_only = serializers.BooleanField(help_text="It is a league's race.")
    closed = serializers.BooleanField(help_text="There will be no more races here.")


def race_reply(lobby: Lobby, visitor: Player | None, status: int = 200) -> Response:
    return Response(race_json(visit(lobby, visitor)), status)


def race_json(found: Visit) -> dict[str, Any]:
    lobby, race, own = found.lobby, found.race, found.own_racer
    number = race.number if race else lobby.number
    racing = {racer.seat_id for racer in found.racers}
    others = [seat for seat in found.seats if not seat.has_left and seat.pk not in racing]
    players = _players_json(found, number, others)
    shows_deal = race and race.is_settled and not race.deal.is_secret()
    return {
        "code": lobby.code,
        "number": number,
        "variant": race.deal.variant if race else lobby.variant,
        "grade": (race.deal.grade if race else lobby.grade) or None,
        "state": found.state.value,
        "now": found.now,
        "starts_at": race and race.starts_at,
        "ends_at": race and race.ends_at,
        "game": own and own.game_id,
        "deal": race.deal.code if race and shows_deal else None,
        "players": players[: len(racing)] if race else players,
        "waiting": players[len(racing) :] if race else [],
        "joined": found.own_seat is not None,
        "removed": found.own_seat is None
        and any(found.is_own(seat) and seat.was_removed for seat in found.seats),
        "solo": lobby.is_solo,
        "members_only": lobby.league_id is not None,
        "closed": lobby.is_closed,
    }


def _players_json(found: Visit, number: int, others: list[Seat]) -> list[dict[str, Any]]:
    host = seats.host_of(found.seats)
    counted = Racer.objects.filter(race__lobby=found.lobby, race__number__lte=number)
    scores = dict(counted.values_list("seat").annotate(Sum("points")))
    own = found.own_racer.seat if found.own_racer else found.own_seat
    return [
        {
            "id": racer.seat.pk,
            "name": racer.seat.name,
            "kind": racer.seat.kind,
            "mine": racer.seat == own,
            "host": racer.seat == host,
            "presence": _presence(found, racer.seat),
            "ready": racer.seat.ready_for == number,
            "score": scores.get(racer.seat.pk, 0),
            **_part_json(found, racer),
        }
        for racer in [*found.racers, *(Racer(seat=seat, status="waiting") for seat in others)]
    ]


def _presence(found: Visit, seat: Seat) -> str:
    return "left" if seat.has_left else "away" if found.is_away(seat) else "here"


def _part_json(found: Visit, racer: Racer) -> dict[str, Any]:
    is_person = racer.seat.is_person
    if racer.status != Racer.Status.RACING:
        how_far = progress.furthest(racer.progress)
    elif is_person:
        how_far = progress.latest(racer.progress)
    else:
        how_far = progress.latest(progress.until(racer.progress, racer.race.ms_at(found.now)))
    return {
        "status": str(racer.status),
        "how_far": how_far,
        "version": racer.version,
        "moves": racer.moves,
        "place": racer.place,
        "elapsed_ms": racer.elapsed_ms if racer.status == Racer.Status.WON else None,
        "too_fast": racer.too_fast,
        "replayable": bool(found.state == State.OVER and racer.game_id and racer.seat.player_id),
        "progress": racer.progress if found.state == State.OVER or not is_person else [],
    }


NEW_LOBBIES = RateLimit("new races", 10)
GUESTS_LOBBIES = RateLimit("new races from one address's guests", 30)


class RaceView(PublicView):
    """Open to anyone who has the code, unless the race is a league's."""

    request: Request

    def lobby(self, code: str) -> Lobby:
        return find_lobby(code, self.visitor, network_of(self.http_request))

    def known_player(self) -> Player:
        if self.visitor is None:
            raise ApiError("not_authenticated", "Join this race first, or log in.", 401)
        return self.visitor

    def new_host(self) -> Player:
        if self.visitor is None or self.visitor.user_id is None:
            GUESTS_LOBBIES.spend(network_of(self.http_request))
        host = self.player_or_new_guest()
        NEW_LOBBIES.spend(host.pk)
        return host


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


class NewRaceSerializer(RaceChoiceSerializer):
    pace = fields.Choice(Pace.values, required=False, help_text="Race the careful player at once.")
    recording = serializers.UUIDField(
        required=False, help_text="Race one of the caller's own wins at once, on its deal."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "recording" in attrs and attrs.keys() & {"pace", "grade"}:
            raise serializers.ValidationError("recording: It has its own pace and grade.")
        return attrs


class RaceQuerySerializer(PageQuerySerializer):
    game = serializers.UUIDField(required=False, help_text="Only the race of this game.")


class RaceSummarySerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    number = serializers.IntegerField()
    variant = serializers.ChoiceField(list(VARIANTS))
    starts_at = serializers.DateTimeField()
    over = serializers.BooleanField()
    status = serializers.ChoiceField(Racer.Status.values)
    place = serializers.IntegerField(allow_null=True)
    how_far = serializers.IntegerField()
    elapsed_ms = serializers.IntegerField(allow_null=True)
    rivals = serializers.ListField(child=serializers.CharField())


class RaceRecordSerializer(serializers.Serializer[Any]):
    raced = serializers.IntegerField(help_text="Against people, as are the next three.")
    first = serializers.IntegerField()
    won = serializers.IntegerField(help_text="Deals won before the race ended.")
    best_ms = serializers.IntegerField(allow_null=True)
    solo = serializers.IntegerField(help_text="Races against a program or a recording.")


class RacePageSerializer(serializers.Serializer[Any]):
    record = RaceRecordSerializer()
    count = serializers.IntegerField()
    results = RaceSummarySerializer(many=True)


class RacesView(RaceView):
    @extend_schema(
        operation_id="races_list", parameters=[RaceQuerySerializer], responses=RacePageSerializer
    )
    def get(self, request: Request) -> Response:
        """The caller's record, and their races, newest first."""
        query = RaceQuerySerializer().run_validation(request.query_params)
        everything = visits.racers_of(self.visitor)
        racers = everything.filter(game=query["game"]) if "game" in query else everything
        names = Prefetch("race__racers__seat", seats.with_names(Seat.objects.all()))
        listed = racers.select_related("race__lobby", "race__deal").prefetch_related(names)
        page = listed.order_by("-pk")[page_slice(query)]
        return Response(
            {
                "record": visits.record_of(everything),
                "count": racers.count(),
                "results": [_summary(racer) for racer in page],
            }
        )

    @extend_schema(request=NewRaceSerializer, responses={201: RaceSerializer})
    def post(self, request: Request) -> Response:
        """Open a lobby, with the caller as its host. A stranger becomes a guest."""
        options = NewRaceSerializer().run_validation(request.data)
        host = self.new_host()
        variant, grade = options["variant"], options.get("grade", "")
        if "recording" in options:
            win = own_game(host, options["recording"])
            lobby = lobbies.race_alone(host, win.variant, "", rivals.recording_of(win))
        elif "pace" in options:
            lobby = lobbies.race_alone(host, variant, grade, rivals.careful_player(options["pace"]))
        else:
            lobby = lobbies.open_lobby(host, variant, grade)
        return race_reply(lobby, host, 201)


def _summary(racer: Racer) -> dict[str, Any]:
    race = racer.race
    return {
        "code": race.lobby.code,
        "number": race.number,
        "variant": race.deal.variant,
        "starts_at": race.starts_at,
        "over": race.is_settled,
        "status": racer.status,
        "place": racer.place,
        "how_far": progress.furthest(racer.progress),
        "elapsed_ms": racer.elapsed_ms,
        "rivals": sorted(other.seat.name for other in race.racers.all() if other != racer),
    }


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
            raise ApiError("not_won", "Only a player who has won may watch the others.", 403)
        if found.state != State.RACING:
            raise ApiError("race_over", "This race is over.", 409)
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
            raise ApiError("not_in_race", "Only those who ran in a race can replay it.", 403)
        racer = _racer(found, player)
        if racer.game is None or racer.seat.player_id is None:
            raise not_found("There is no game to replay.")
        if racer.race.deal.is_secret():
            raise ApiError("deal_secret", "This deal is secret until its board closes.", 403)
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
        raise ApiError("race_on", "This race is not over yet.", 409)
    return found


def _racer(found: Visit, seat_id: int) -> Racer:
    for racer in found.racers:
        if racer.seat_id == seat_id and racer.seat.is_person:
            return racer
    raise not_found("No such player ran in this race.")


topics.register("race", check_topic, pace_seconds=0.1, moments=moments_ahead)

urlpatterns = [
    path("races", RacesView.as_view()),
    path("races/<str:code>", LobbyView.as_view()),
    path("races/<str:code>/join", JoinView.as_view()),
    path("races/<str:code>/leave", LeaveView.as_view()),
    path("races/<str:code>/start", StartView.as_view()),
    path("races/<str:code>/rematch", RematchView.as_view()),
    path("races/<str:code>/players/<int:player>", SeatView.as_view()),
    path("races/<str:code>/players/<int:player>/table", TableView.as_view()),
    path("races/<str:code>/results/<int:number>", ResultView.as_view()),
    path("races/<str:code>/results/<int:number>/<int:player>", ReplayView.as_view()),
]
