"""The one place that decides what a player sees of a game."""

from typing import Any

from rest_framework import serializers
from rest_framework.response import Response

from games.models import Game, Grade
from games.rules import VARIANTS, Position, player_view
from games.rules.endings import can_finish


class TableSerializer(serializers.Serializer[Any]):
    position = serializers.CharField(help_text="Face-down cards are ??.")
    foundations = serializers.ListField(
        child=serializers.IntegerField(), help_text="Cards home, in the suit order C, D, H, S."
    )


def table_json(position: Position) -> dict[str, Any]:
    return {"position": player_view(position), "foundations": position.foundations}


class BoardNameSerializer(serializers.Serializer[Any]):
    date = serializers.DateField()
    variant = serializers.ChoiceField(list(VARIANTS))


class GameSummarySerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    variant = serializers.ChoiceField(list(VARIANTS))
    status = serializers.ChoiceField(Game.Status.values)
    version = serializers.IntegerField(help_text="The number of actions in the log.")
    paused = serializers.BooleanField()
    moves = serializers.IntegerField()
    undos = serializers.IntegerField()
    breaks = serializers.IntegerField(help_text="How many were taken. Each adds 20 seconds.")
    max_breaks = serializers.IntegerField()
    how_far = serializers.IntegerField(help_text="0 at the deal, and 100 at a win and only then.")
    furthest = serializers.IntegerField(help_text="The highest that `how_far` has been.")
    assisted = serializers.BooleanField()
    skill = serializers.IntegerField(
        allow_null=True, help_text="0 to 100, once reviewed. An assisted game has none."
    )
    elapsed_ms = serializers.IntegerField()
    started_at = serializers.DateTimeField()
    deal = serializers.CharField(allow_null=True, help_text="The deal's code, if it can be shared.")
    offline = serializers.BooleanField(help_text="Played offline, on a deal that the device held.")
    grade = serializers.ChoiceField(Grade.values, allow_null=True)
    winnable = serializers.BooleanField(help_text="Dealt as proved winnable.")
    fair = serializers.BooleanField(help_text="A program that never peeks wins it reliably.")
    timed = serializers.BooleanField(help_text="It cannot be paused, as on an open daily board.")
    may_resign = serializers.BooleanField()
    may_get_help = serializers.BooleanField()
    daily = BoardNameSerializer(allow_null=True)


class GameSerializer(GameSummarySerializer, TableSerializer):
    stuck = serializers.BooleanField()
    circling = serializers.BooleanField()
    can_finish = serializers.BooleanField(help_text="Whether `finish` would win.")
    trail = serializers.CharField(
        allow_blank=True,
        help_text="The moves that undo and redo walk through, five characters each: source "
        "pile, target pile or foundation suit (cdhs), number of cards (two digits), and + if "
        "a card turned up, else a full stop.",
    )
    depth = serializers.IntegerField(help_text="How many of the trail's moves have been played.")


def game_summary(game: Game) -> dict[str, Any]:
    deal = game.deal
    board = {"date": game.board_date, "variant": game.variant}
    return {
        "id": game.pk,
        "variant": game.variant,
        "status": game.status,
        "version": game.version,
        "paused": game.paused,
        "moves": game.moves,
        "undos": game.undos,
        "breaks": game.breaks,
        "max_breaks": game.max_breaks,
        "how_far": game.how_far,
        "furthest": game.furthest,
        "assisted": game.assisted,
        "skill": game.skill,
        "elapsed_ms": game.elapsed_ms(),
        "started_at": game.started_at,
        "deal": None if deal.is_secret() or deal.is_offline else deal.code,
        "offline": deal.is_offline,
        "grade": (deal.grade or None) if game.winnable else None,
        "winnable": game.winnable,
        "fair": game.winnable and deal.fair,
        "timed": game.is_timed(),
        "may_resign": game.may_resign or not game.is_limited(),
        "may_get_help": game.may_get_help or not game.is_limited(),
        "daily": board if game.board_date else None,
    }


def game_json(game: Game) -> dict[str, Any]:
    """What GameSerializer describes. Built by hand, as every action pays for it."""
    position = game.trail.position
    return {
        **game_summary(game),
        **table_json(position),
        "stuck": game.stuck,
        "circling": game.circling,
        "can_finish": not game.is_over and can_finish(position),
        "trail": game.steps,
        "depth": game.depth,
    }


def game_reply(game: Game, status: int = 200) -> Response:
    return Response(game_json(game), status)
