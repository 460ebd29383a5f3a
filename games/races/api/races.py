"""Making a race, and the caller's record and history."""

from typing import Any

from django.db.models import Prefetch
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from config.base.api import fields
from config.base.api.paging import PageQuerySerializer, page_slice
from games.play.ownership import own_game
from games.races import lobbies, progress, records, rivals, seats
from games.races.api.lobbies import RaceChoiceSerializer
from games.races.api.race_json import RaceSerializer, race_reply
from games.races.api.race_view import RaceView
from games.races.models import Pace, Racer, Seat
from games.rules import VARIANTS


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
        everything = records.racers_of(self.visitor)
        racers = everything.filter(game=query["game"]) if "game" in query else everything
        names = Prefetch("race__racers__seat", seats.with_names(Seat.objects.all()))
        listed = racers.select_related("race__lobby", "race__deal").prefetch_related(names)
        page = listed.order_by("-pk")[page_slice(query)]
        return Response(
            {
                "record": records.record_of(everything),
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
