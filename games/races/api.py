"""The routes of races, and the one place that decides what anyone sees of one."""

from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Prefetch
from django.urls import path
from django.utils.decorators import method_decorator
from django.utils.translation import gettext
from django.views.decorators.gzip import gzip_page
from rest_framework import serializers
from rest_framework.request import Request

from accounts.access import PublicView
from accounts.models import Player
from config.base import fields
from config.base.api import ReplySerializer, endpoint
from config.base.errors import ApiError, not_found
from config.base.fields import PageQuerySerializer, page_slice
from config.base.live import topics
from config.base.rate_limits import RateLimit, network_of
from games.deals.store import record_sightings
from games.frames import Frame, game_frames
from games.models import Grade
from games.play.actions import own_game
from games.play.api import FramesSerializer, TableSerializer
from games.races import lobbies, progress, rivals, seats, snapshots
from games.races.events import moments_ahead
from games.races.lobbies import check_topic, find_lobby
from games.races.models import Lobby, Pace, Racer, Seat, State
from games.races.snapshots import Snapshot
from games.rules import VARIANTS, Position

NEW_LOBBIES = RateLimit("new races", 10)
GUESTS_LOBBIES = RateLimit("new races from one address's guests", 30)

REPLAYS = RateLimit("replays of races", 60)


class Participant(NamedTuple):
    snapshot: Snapshot
    racer: Racer


class RacePlayerSerializer(ReplySerializer):
    id = serializers.IntegerField(
        source="racer.seat.pk", help_text="The same through rematches, and the key in events."
    )
    name = serializers.CharField(source="racer.seat.name")
    kind = serializers.ChoiceField(Seat.Kind.values, source="racer.seat.kind")
    mine = serializers.BooleanField()
    host = serializers.BooleanField()
    presence = serializers.ChoiceField(["here", "away", "left"])
    ready = serializers.BooleanField(help_text="Has asked for this rematch.")
    score = serializers.IntegerField(help_text="A point for each player beaten, in all races here.")
    status = serializers.ChoiceField(["waiting", *Racer.Status.values], source="racer.status")
    how_far = serializers.IntegerField(help_text="Now or, once they stop racing, at the furthest.")
    version = serializers.IntegerField(
        source="racer.version", help_text="Of their game. A higher one is newer."
    )
    moves = serializers.IntegerField(source="racer.moves")
    place = serializers.IntegerField(
        source="racer.place",
        allow_null=True,
        help_text="None is given if everyone forfeited or made no move.",
    )
    elapsed_ms = serializers.IntegerField(allow_null=True, help_text="Of a win.")
    too_fast = serializers.BooleanField(
        source="racer.too_fast", help_text="Won faster than a person can play."
    )
    replayable = serializers.BooleanField(
        help_text="Once the race is over, there is a game to see."
    )
    progress = serializers.ListField(
        child=serializers.ListField(child=serializers.IntegerField()),
        help_text="Pairs of ms and how far, once the race is over. "
        "Those of a recording are given from the countdown on, and a program's once it is ready.",
    )

    def get_mine(self, player: Participant) -> bool:
        own = player.snapshot.own_racer
        return player.racer.seat == (own.seat if own else player.snapshot.own_seat)

    def get_host(self, player: Participant) -> bool:
        return player.racer.seat == player.snapshot.host

    def get_presence(self, player: Participant) -> str:
        seat = player.racer.seat
        return "left" if seat.has_left else "away" if seat.is_away else "here"

    def get_ready(self, player: Participant) -> bool:
        return player.racer.seat.ready_for == player.snapshot.number

    def get_score(self, player: Participant) -> int:
        return player.snapshot.scores.get(player.racer.seat_id, 0)

    def get_how_far(self, player: Participant) -> int:
        snapshot, racer = player
        if racer.status != Racer.Status.RACING:
            return progress.furthest(racer.progress)
        if racer.seat.is_person:
            return progress.latest(racer.progress)
        return progress.latest(progress.until(racer.progress, racer.race.ms_at(snapshot.now)))

    def get_elapsed_ms(self, player: Participant) -> int | None:
        return player.racer.elapsed_ms if player.racer.status == Racer.Status.WON else None

    def get_replayable(self, player: Participant) -> bool:
        snapshot, racer = player
        return bool(snapshot.state == State.OVER and racer.game_id and racer.seat.player_id)

    def get_progress(self, player: Participant) -> list[list[int]]:
        snapshot, racer = player
        return racer.progress if snapshot.state == State.OVER or not racer.seat.is_person else []


class RaceScoreSerializer(ReplySerializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    score = serializers.IntegerField()


class RaceSerializer(ReplySerializer):
    code = serializers.CharField(source="lobby.code")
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
    waiting = RacePlayerSerializer(
        many=True, help_text="Those in the lobby who are not in this race."
    )
    scores = RaceScoreSerializer(many=True, help_text="Of all who have raced here, highest first.")
    may_end = serializers.BooleanField(help_text="It is on, and no other person is still racing.")
    joined = serializers.BooleanField(help_text="The caller is in the lobby.")
    removed = serializers.BooleanField(help_text="The host has removed the caller.")
    solo = serializers.BooleanField(
        source="lobby.is_solo", help_text="Against a program or a recording."
    )
    members_only = serializers.BooleanField(help_text="It is a league's race.")
    closed = serializers.BooleanField(
        source="lobby.is_closed", help_text="There will be no more races here."
    )

    def get_variant(self, snapshot: Snapshot) -> str:
        return (snapshot.race.deal if snapshot.race else snapshot.lobby).variant

    def get_grade(self, snapshot: Snapshot) -> str:
        return (snapshot.race.deal if snapshot.race else snapshot.lobby).grade

    def get_starts_at(self, snapshot: Snapshot) -> datetime | None:
        return snapshot.race.starts_at if snapshot.race else None

    def get_ends_at(self, snapshot: Snapshot) -> datetime | None:
        return snapshot.race.ends_at if snapshot.race else None

    def get_game(self, snapshot: Snapshot) -> UUID | None:
        return snapshot.own_racer.game_id if snapshot.own_racer else None

    def get_deal(self, snapshot: Snapshot) -> str | None:
        race = snapshot.race
        return race.deal.code if race and race.is_settled and not race.deal.is_secret() else None

    def get_players(self, snapshot: Snapshot) -> list[Participant]:
        racers = snapshot.racers if snapshot.race else snapshot.waiting
        return [Participant(snapshot, racer) for racer in racers]

    def get_waiting(self, snapshot: Snapshot) -> list[Participant]:
        return [Participant(snapshot, racer) for racer in snapshot.waiting] if snapshot.race else []

    def get_scores(self, snapshot: Snapshot) -> list[dict[str, object]]:
        scores = snapshot.scores
        raced = [seat for seat in snapshot.seats if seat.pk in scores]
        raced.sort(key=lambda seat: -scores[seat.pk])
        return [{"id": seat.pk, "name": seat.name, "score": scores[seat.pk]} for seat in raced]

    def get_joined(self, snapshot: Snapshot) -> bool:
        return snapshot.own_seat is not None

    def get_removed(self, snapshot: Snapshot) -> bool:
        own = filter(snapshot.is_own, snapshot.seats)
        return snapshot.own_seat is None and any(seat.was_removed for seat in own)

    def get_members_only(self, snapshot: Snapshot) -> bool:
        return snapshot.lobby.league_id is not None


class RaceView(PublicView):
    """Open to anyone who has the code, unless the race is a league's."""

    request: Request

    @property
    def address(self) -> str:
        return network_of(self.http_request)

    def lobby(self, code: str) -> Lobby:
        return find_lobby(code, self.visitor, self.address)

    def known_player(self) -> Player:
        if self.visitor is None:
            raise ApiError("not_authenticated", gettext("Join this race first, or log in."), 401)
        return self.visitor

    def new_host(self) -> Player:
        if self.visitor is None or self.visitor.user_id is None:
            GUESTS_LOBBIES.spend(self.address)
        host = self.player_or_new_guest()
        NEW_LOBBIES.spend(host.pk)
        return host


class RaceChoiceSerializer(serializers.Serializer[Any]):
    variant = fields.Choice(list(VARIANTS))
    grade = fields.Choice(Grade.values, required=False, help_text="Ungraded variants ignore it.")


class LobbyView(RaceView):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        """A stranger's PUT gets 401 before its body is validated."""
        super().initial(request, *args, **kwargs)
        if request.method == "PUT":
            self.known_player()

    @endpoint(RaceSerializer)
    def get(self, request: Request, code: str) -> Snapshot:
        """The race that is on or is next. From its start, this deals the caller's game."""
        return snapshots.current(self.lobby(code), self.visitor)

    @endpoint(RaceSerializer, body=RaceChoiceSerializer)
    def put(self, request: Request, code: str, body: dict[str, Any]) -> Snapshot:
        """Choose the game and grade. For the host."""
        host = self.known_player()
        variant, grade = body["variant"], body.get("grade", "")
        return snapshots.current(lobbies.choose(host, self.lobby(code).pk, variant, grade), host)


class JoinView(RaceView):
    @endpoint(RaceSerializer)
    def post(self, request: Request, code: str) -> Snapshot:
        """Join this race or, if it has started, the next. A stranger becomes a guest."""
        lobby = self.lobby(code)
        player = self.player_or_new_guest()
        return snapshots.current(seats.join(player, lobby.pk), player)


class LeaveView(RaceView):
    @endpoint(RaceSerializer)
    def post(self, request: Request, code: str) -> Snapshot:
        """Leave the lobby, and forfeit a race that is on."""
        player = self.known_player()
        return snapshots.current(seats.leave(player, self.lobby(code).pk), player)


class AwayView(RaceView):
    @endpoint(RaceSerializer)
    def post(self, request: Request, code: str) -> Snapshot:
        """Keep the seat, but be entered in no race until the caller next reads this one."""
        player, lobby = self.known_player(), self.lobby(code)
        seats.note_away(lobby, player)
        return snapshots.stored(lobby, lobby.number, player)


class StartView(RaceView):
    @endpoint(RaceSerializer)
    def post(self, request: Request, code: str) -> Snapshot:
        """Begin the countdown, for those who are not away. For the host."""
        host = self.known_player()
        return snapshots.current(lobbies.start(host, self.lobby(code), self.address), host)


class EndView(RaceView):
    @endpoint(RaceSerializer)
    def post(self, request: Request, code: str) -> Snapshot:
        """End the race now, if no other person is still racing."""
        player = self.known_player()
        return snapshots.current(lobbies.end(player, self.lobby(code).pk), player)


class RematchView(RaceView):
    @endpoint(RaceSerializer)
    def post(self, request: Request, code: str) -> Snapshot:
        """Once the race is over, return its players to the lobby for the host to start the next."""
        player = self.known_player()
        return snapshots.current(lobbies.rematch(player, self.lobby(code).pk), player)


class SeatView(RaceView):
    @endpoint(RaceSerializer)
    def delete(self, request: Request, code: str, player: int) -> Snapshot:
        """Remove a player who is not racing. They cannot join again. For the host."""
        host = self.known_player()
        return snapshots.current(seats.remove(host, self.lobby(code).pk, player), host)


class NewRaceSerializer(RaceChoiceSerializer):
    pace = fields.Choice(Pace.values, required=False, help_text="Race the careful player at once.")
    recording = serializers.UUIDField(
        required=False, help_text="Race one of the caller's own wins at once, on its deal."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "recording" in attrs and attrs.keys() & {"pace", "grade"}:
            raise serializers.ValidationError(
                {"recording": gettext("It has its own pace and difficulty.")}
            )
        return attrs


class RaceQuerySerializer(PageQuerySerializer):
    game = serializers.UUIDField(required=False, help_text="Only the race of this game.")


class RaceSummarySerializer(ReplySerializer):
    code = serializers.CharField(source="race.lobby.code")
    number = serializers.IntegerField(source="race.number")
    variant = serializers.ChoiceField(list(VARIANTS), source="race.deal.variant")
    starts_at = serializers.DateTimeField(source="race.starts_at")
    over = serializers.BooleanField(source="race.is_settled")
    status = serializers.ChoiceField(Racer.Status.values)
    place = serializers.IntegerField(allow_null=True)
    how_far = serializers.IntegerField()
    elapsed_ms = serializers.IntegerField(allow_null=True)
    rivals = serializers.ListField(child=serializers.CharField())

    def get_how_far(self, racer: Racer) -> int:
        return progress.furthest(racer.progress)

    def get_rivals(self, racer: Racer) -> list[str]:
        return sorted(other.seat.name for other in racer.race.racers.all() if other != racer)


class RaceRecordSerializer(ReplySerializer):
    raced = serializers.IntegerField(help_text="Against people, as are the next three.")
    first = serializers.IntegerField()
    won = serializers.IntegerField(help_text="Deals won before the race ended.")
    best_ms = serializers.IntegerField(allow_null=True)
    solo = serializers.IntegerField(help_text="Races against a program or a recording.")


class RacePageSerializer(ReplySerializer):
    record = RaceRecordSerializer()
    count = serializers.IntegerField()
    results = RaceSummarySerializer(many=True)


class RacesView(RaceView):
    @endpoint(RacePageSerializer, query=RaceQuerySerializer, operation_id="races_list")
    def get(self, request: Request, query: dict[str, Any]) -> dict[str, object]:
        """The caller's record, and their races, newest first."""
        everything = snapshots.racers_of(self.visitor)
        racers = everything.filter(game=query["game"]) if "game" in query else everything
        names = Prefetch("race__racers__seat", seats.with_names(Seat.objects.all()))
        listed = racers.select_related("race__lobby", "race__deal").prefetch_related(names)
        page = listed.order_by("-pk")[page_slice(query)]
        return {"record": snapshots.record_of(everything), "count": racers.count(), "results": page}

    @endpoint({201: RaceSerializer}, body=NewRaceSerializer)
    def post(self, request: Request, body: dict[str, Any]) -> Snapshot:
        """Open a lobby, with the caller as its host. A stranger becomes a guest."""
        host = self.new_host()
        variant, grade = body["variant"], body.get("grade", "")
        if "recording" in body:
            win = own_game(host, body["recording"])
            lobby = lobbies.race_alone(
                host, win.variant, "", rivals.recording_of(win), self.address
            )
        elif "pace" in body:
            rival = rivals.careful_player(body["pace"])
            lobby = lobbies.race_alone(host, variant, grade, rival, self.address)
        else:
            lobby = lobbies.open_lobby(host, variant, grade)
        return snapshots.current(lobby, host)


class WatchedTableSerializer(TableSerializer):
    version = serializers.IntegerField()

    def position_of(self, subject: Racer) -> Position:
        return subject.game.trail.position if subject.game else subject.race.deal.start

    def get_version(self, racer: Racer) -> int:
        return racer.game.version if racer.game else 0


class ResultView(RaceView):
    @endpoint(RaceSerializer, operation_id="races_result")
    def get(self, request: Request, code: str, number: int) -> Snapshot:
        """One of the lobby's finished races, with the score as it then stood."""
        return _finished(self.lobby(code), number, self.visitor)


class TableView(RaceView):
    @endpoint(WatchedTableSerializer)
    def get(self, request: Request, code: str, player: int) -> Racer:
        """Another player's table. For those who have won the race that is on."""
        snapshot = snapshots.current(self.lobby(code), self.known_player())
        own = snapshot.own_racer
        if own is None or own.status != Racer.Status.WON:
            raise ApiError(
                "not_won", gettext("Only a player who has won may watch the others."), 403
            )
        if snapshot.state != State.RACING:
            raise ApiError("race_over", gettext("This race is over."), 409)
        return _racer(snapshot, player)


@method_decorator(gzip_page, name="dispatch")
class ReplayView(RaceView):
    @endpoint(FramesSerializer)
    def get(self, request: Request, code: str, number: int, player: int) -> dict[str, list[Frame]]:
        """A player's game, up to the end of a finished race. For those who ran in it."""
        viewer = self.known_player()
        snapshot = _finished(self.lobby(code), number, viewer)
        if snapshot.own_racer is None:
            raise ApiError("not_in_race", gettext("Only the players of a race can replay it."), 403)
        racer = _racer(snapshot, player)
        if racer.game is None or racer.seat.player_id is None:
            raise not_found(gettext("There is no game to replay."))
        if racer.race.deal.is_secret():
            raise ApiError(
                "deal_secret", gettext("This deal is secret until its board closes."), 403
            )
        REPLAYS.spend(viewer.pk)
        # It shows the hidden cards of a deal that the viewer can still win.
        if racer != snapshot.own_racer and snapshot.own_racer.status != Racer.Status.WON:
            record_sightings(viewer.pk, [racer.race.deal_id])
        frames = game_frames(racer.game)
        if racer.status != Racer.Status.WON:
            end_ms = racer.race.ms_at(racer.race.ends_at)
            frames = frames[:1] + [frame for frame in frames[1:] if (frame.at_ms or 0) < end_ms]
        return {"frames": frames}


def _finished(lobby: Lobby, number: int, visitor: Player | None) -> Snapshot:
    if number > lobby.number:
        raise not_found(gettext("This link has had no such race."))
    snapshot = snapshots.stored(lobby, number, visitor)
    if snapshot.race is None:
        raise not_found(gettext("This link has had no such race."))
    if not snapshot.race.is_settled:
        raise ApiError("race_on", gettext("This race is not over yet."), 409)
    return snapshot


def _racer(snapshot: Snapshot, seat_id: int) -> Racer:
    for racer in snapshot.racers:
        if racer.seat_id == seat_id and racer.seat.is_person:
            return racer
    raise not_found(gettext("This race has no such player."))


topics.register(
    "race", check_topic, pace_seconds=0.1, moments=moments_ahead, on_follow=seats.note_following
)

urlpatterns = [
    path("races", RacesView.as_view()),
    path("races/<str:code>", LobbyView.as_view()),
    path("races/<str:code>/join", JoinView.as_view()),
    path("races/<str:code>/leave", LeaveView.as_view()),
    path("races/<str:code>/away", AwayView.as_view()),
    path("races/<str:code>/start", StartView.as_view()),
    path("races/<str:code>/end", EndView.as_view()),
    path("races/<str:code>/rematch", RematchView.as_view()),
    path("races/<str:code>/players/<int:player>", SeatView.as_view()),
    path("races/<str:code>/players/<int:player>/table", TableView.as_view()),
    path("races/<str:code>/results/<int:number>", ResultView.as_view()),
    path("races/<str:code>/results/<int:number>/<int:player>", ReplayView.as_view()),
]
