"""The one place that decides what anyone sees of a race. None of it is a card."""

from typing import Any

from django.db.models import Sum
from rest_framework import serializers
from rest_framework.response import Response

from accounts.models import Player
from games.models import Grade
from games.races import progress, seats
from games.races.models import Lobby, Racer, Seat, State
from games.races.visiting import Visit, visit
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
