"""One day in a league, and reactions to its games."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.access import MemberView
from config.base.api import fields
from config.base.errors import not_found
from config.base.http.rate_limits import RateLimit
from daily import days
from daily.api.boards import BoardTimesSerializer, board_times
from daily.api.dates import read_day
from daily.boards import ensure_boards, find_board
from daily.leagues import scoring
from daily.leagues.day_sheet import ABSENT, day_sheet
from daily.leagues.membership import own_league
from daily.leagues.reactions import react
from daily.models import Board, Entry, Reaction
from games.rules import VARIANTS

# Each makes the league's open pages load again.
REACTIONS = RateLimit("reactions", 30)


class ReactionSerializer(serializers.Serializer[Any]):
    kind = fields.Choice(Reaction.Kind.values)


class ReactionCountSerializer(ReactionSerializer):
    count = serializers.IntegerField()
    mine = serializers.BooleanField(help_text="The caller gave one of them.")
    givers = serializers.ListField(
        child=serializers.CharField(), help_text="Empty except on the caller's own game."
    )


class MemberGameSerializer(serializers.Serializer[Any]):
    state = serializers.ChoiceField([*Entry.State.values, ABSENT])
    how_far = serializers.IntegerField(help_text="The furthest that the game has got, 0 to 100.")
    won = serializers.BooleanField()
    late = serializers.BooleanField(help_text="Begun after the day, or won after the board closed.")
    elapsed_ms = serializers.IntegerField(allow_null=True, help_text="Null until it is won.")
    moves = serializers.IntegerField(allow_null=True)
    skill = serializers.IntegerField(allow_null=True, help_text="Of a win without help, 0 to 100.")
    breaks = serializers.IntegerField()
    on_break = serializers.BooleanField()
    points = serializers.IntegerField(help_text="By the league's scoring.")
    reactions = ReactionCountSerializer(many=True)


class MemberDaySerializer(serializers.Serializer[Any]):
    username = serializers.CharField()
    has_profile = serializers.BooleanField()
    boards = serializers.DictField(child=MemberGameSerializer(), help_text="By variant.")


class LeagueBoardSerializer(BoardTimesSerializer):
    counts = serializers.BooleanField(help_text="It earns points in this league.")


class LeagueDaySerializer(serializers.Serializer[Any]):
    date = serializers.DateField()
    today = serializers.DateField()
    boards = LeagueBoardSerializer(many=True)
    members = MemberDaySerializer(many=True, help_text="All of them, oldest first.")


class LeagueDayView(MemberView):
    @extend_schema(operation_id="leagues_day", responses=LeagueDaySerializer)
    def get(self, request: Request, id: UUID, date: str) -> Response:
        """Every member on every board of a day: absent, playing, or their result."""
        league = own_league(self.player, id)
        day, today = read_day(date), days.today()
        if day > today:
            raise not_found(f"The boards of {day} have not opened yet.")
        if day == today:
            ensure_boards(day)
        order = list(VARIANTS)
        boards = sorted(
            Board.objects.select_related("deal").filter(date=day),
            key=lambda board: order.index(board.variant),
        )
        return Response(
            {
                "date": day,
                "today": today,
                "boards": [
                    board_times(board) | {"counts": scoring.counts(league, board)}
                    for board in boards
                ],
                "members": day_sheet(league, boards, self.player),
            }
        )


class ReactionView(MemberView):
    @extend_schema(operation_id="leagues_react", request=ReactionSerializer, responses={204: None})
    def put(self, request: Request, id: UUID, date: str, variant: str, username: str) -> Response:
        """React to another member's game, in place of any earlier reaction to it."""
        kind = ReactionSerializer().run_validation(request.data)["kind"]
        REACTIONS.spend(self.player.pk)
        react(self.player, id, find_board(read_day(date), variant), username, kind)
        return Response(status=204)

    @extend_schema(operation_id="leagues_unreact", responses={204: None})
    def delete(
        self, request: Request, id: UUID, date: str, variant: str, username: str
    ) -> Response:
        """Take back the caller's reaction, if there is one."""
        REACTIONS.spend(self.player.pk)
        react(self.player, id, find_board(read_day(date), variant), username, None)
        return Response(status=204)
