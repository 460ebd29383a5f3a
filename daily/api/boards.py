"""Today's boards, one board, and the Start button."""

from dataclasses import asdict
from typing import Any

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.access import MemberView, PublicView
from accounts.models import Player
from daily import days
from daily.api.dates import read_day
from daily.api.entry_json import PlacedEntrySerializer, own_entries, placed_entry_json
from daily.boards import ensure_boards, find_board
from daily.entries import enter
from daily.models import Board, Entry
from daily.rankings import tallies
from daily.rankings.leaderboard import ladder_name, leaderboard
from daily.streaks import streak_of
from games.api.game_json import BoardNameSerializer, GameSerializer, game_reply
from games.deals.sightings import has_seen
from games.models import Grade

COUNTED = ("started", Entry.State.RANKED, Entry.State.ASSISTED)


class StreakSerializer(serializers.Serializer[Any]):
    current = serializers.IntegerField()
    best = serializers.IntegerField()
    won_today = serializers.BooleanField()


def streak_json(visitor: Player | None) -> dict[str, Any] | None:
    return asdict(streak_of(visitor)) if visitor and visitor.user_id else None


class BoardLabelSerializer(BoardNameSerializer):
    title = serializers.CharField(allow_blank=True)
    grade = serializers.ChoiceField(Grade.values, allow_null=True)
    fair = serializers.BooleanField(help_text="A program that never peeks wins it reliably.")
    voided = serializers.BooleanField()


def board_label(board: Board) -> dict[str, Any]:
    return {
        "date": board.date,
        "variant": board.variant,
        "title": board.title,
        "grade": board.deal.grade or None,
        "fair": board.deal.fair,
        "voided": board.voided,
    }


class BoardTimesSerializer(BoardLabelSerializer):
    ends_at = serializers.DateTimeField(help_text="A game begun from then on is unranked.")
    closes_at = serializers.DateTimeField(help_text="A game won from then on is unranked.")
    is_today = serializers.BooleanField()
    closed = serializers.BooleanField()
    deal = serializers.CharField(allow_null=True, help_text="The deal's code, once it has closed.")


def board_times(board: Board) -> dict[str, Any]:
    return {
        **board_label(board),
        "ends_at": board.ends_at,
        "closes_at": board.closes_at,
        "is_today": board.is_today,
        "closed": board.is_closed,
        "deal": None if board.deal.is_secret() else board.deal.code,
    }


class BoardSerializer(BoardTimesSerializer):
    players = serializers.IntegerField(help_text="How many have started it.")
    wins = serializers.IntegerField(help_text="Ranked and assisted wins on the public board.")
    me = PlacedEntrySerializer(allow_null=True)
    revealed = serializers.BooleanField(
        help_text="The caller is staff and has seen this deal, so a win from now on cannot rank."
    )


def boards_json(boards: list[Board], visitor: Player | None) -> list[dict[str, Any]]:
    totals = tallies.totals([ladder_name(board, kind) for board in boards for kind in COUNTED])
    entries = {entry.board_id: entry for entry in own_entries(visitor).filter(board__in=boards)}
    views = []
    for board in boards:
        players, ranked, assisted = (totals[ladder_name(board, kind)] for kind in COUNTED)
        entry = entries.get(board.pk)
        ladder = leaderboard(board) if entry and entry.state == Entry.State.RANKED else None
        views.append(
            {
                **board_times(board),
                "players": players,
                "wins": ranked + assisted,
                "me": placed_entry_json(entry, ladder) if entry else None,
                "revealed": _has_revealed(visitor, board),
            }
        )
    return views


def _has_revealed(visitor: Player | None, board: Board) -> bool:
    if visitor is None or visitor.user is None or not visitor.user.is_staff:
        return False
    return has_seen(visitor.pk, board.deal)


class TodaySerializer(serializers.Serializer[Any]):
    date = serializers.DateField()
    now = serializers.DateTimeField(help_text="Count down from this, not from the device's clock.")
    ends_at = serializers.DateTimeField()
    boards = BoardSerializer(many=True)
    streak = StreakSerializer(allow_null=True, help_text="Null without a login.")


class TodayView(PublicView):
    @extend_schema(operation_id="daily_today", responses=TodaySerializer)
    def get(self, request: Request) -> Response:
        """Today's boards, Yukon Kings first. It shows no cards."""
        today = days.today()
        return Response(
            {
                "date": today,
                "ends_at": days.span(today)[1],
                "boards": boards_json(ensure_boards(today), self.visitor),
                "streak": streak_json(self.visitor),
                "now": timezone.now(),
            }
        )


class BoardView(PublicView):
    @extend_schema(operation_id="daily_board", responses=BoardSerializer)
    def get(self, request: Request, date: str, variant: str) -> Response:
        """One board of today or an earlier day. It shows no cards and starts nothing."""
        return Response(boards_json([find_board(read_day(date), variant)], self.visitor)[0])


class PlayView(MemberView):
    @extend_schema(request=None, responses={200: GameSerializer, 201: GameSerializer})
    def post(self, request: Request, date: str, variant: str) -> Response:
        """Start the caller's one game on this board, and its clock, or return it as it stands."""
        game, is_new = enter(self.player, read_day(date), variant)
        return game_reply(game, 201 if is_new else 200)
