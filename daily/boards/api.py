"""The routes for today's boards, one board, Start and the calendar."""

from dataclasses import asdict
from itertools import groupby
from typing import Any

from django.db.models import Max, Min, Q, QuerySet
from django.urls import path
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import MemberView, PublicView, check_sees_results
from accounts.models import Player
from daily import days
from daily.boards.entries import enter
from daily.boards.store import ensure_boards, find_board
from daily.days import read_day, read_month
from daily.models import Board, Entry
from daily.profiles.api import MonthWonSerializer, StreakSerializer, streak_json
from daily.profiles.streaks import DAYS_FOR, month_of
from daily.rankings import tallies
from daily.rankings.ladders import Ladder
from daily.rankings.leaderboard import ladder_name, leaderboard, percentile
from games.deals.store import has_seen
from games.models import Grade
from games.play.api import BoardNameSerializer, GameSerializer, game_reply
from games.rules import VARIANTS


class EntrySerializer(BoardNameSerializer):
    game = serializers.UUIDField()
    state = serializers.ChoiceField(Entry.State.values)
    won = serializers.BooleanField()
    late = serializers.BooleanField(help_text="Begun after the day, or won after the board closed.")
    elapsed_ms = serializers.IntegerField(allow_null=True, help_text="Null until it is won.")
    moves = serializers.IntegerField(allow_null=True)
    undos = serializers.IntegerField(allow_null=True)
    paused = serializers.BooleanField(help_text="On a break or, after the close, paused.")
    breaks = serializers.IntegerField()
    furthest = serializers.IntegerField(help_text="How far the game got at best, 0 to 100.")
    skill = serializers.IntegerField(allow_null=True, help_text="As the game's.")
    points = serializers.IntegerField()
    reason = serializers.CharField(
        allow_null=True, help_text="A sentence on why it does not, or will not, rank."
    )


class PlacedEntrySerializer(EntrySerializer):
    rank = serializers.IntegerField(allow_null=True, help_text="Null unless the state is `ranked`.")
    percentile = serializers.IntegerField(
        allow_null=True, help_text="The share of other ranked wins that it beats, 0 to 100."
    )
    listed = serializers.BooleanField(
        help_text="False if the player stays off public boards. "
        "`rank` there is then the place they would have."
    )


def own_entries(visitor: Player | None) -> QuerySet[Entry]:
    if visitor is None or visitor.user_id is None:
        return Entry.objects.none()
    return visitor.entries.select_related("board", "game").defer("game__position", "game__steps")


def entry_json(entry: Entry) -> dict[str, Any]:
    won = entry.finished_at is not None
    return {
        "date": entry.board.date,
        "variant": entry.board.variant,
        "game": entry.game_id,
        "state": entry.state,
        "won": won,
        "late": entry.late,
        "elapsed_ms": entry.elapsed_ms if won else None,
        "moves": entry.moves if won else None,
        "undos": entry.undos if won else None,
        "paused": entry.game.paused,
        "breaks": entry.game.breaks,
        "furthest": entry.game.furthest,
        "skill": entry.game.skill,
        "points": entry.points,
        "reason": _reason(entry),
    }


def placed_entry_json(entry: Entry, ladder: Ladder | None) -> dict[str, Any]:
    place: dict[str, int | None] = {"rank": None, "percentile": None}
    if ladder and entry.state == Entry.State.RANKED:
        rank = ladder.rank_of(entry)
        place = {"rank": rank, "percentile": percentile(ladder, entry, rank)}
    return {**entry_json(entry), **place, "listed": entry.listed}


def _reason(entry: Entry) -> str | None:
    if entry.disqualified_for:
        return f"Staff disqualified this game: {entry.disqualified_for}"
    if entry.resigned:
        return "You resigned this game."
    if entry.board.voided:
        return "This board was voided, so it has no ranking. It breaks nobody's streak."
    if entry.late or (entry.finished_at is None and entry.board.is_closed):
        return "Only a game begun on the board's day and won before it closes is ranked."
    if entry.revealed:
        return "You looked at this deal as a member of staff, so your game is unranked."
    if entry.state == Entry.State.ASSISTED:
        return "You had help from the solver, so this win is listed apart."
    if entry.state == Entry.State.HELD:
        return "This win was unusually fast, so staff will review it. It counts for your streak."
    return None


COUNTED = ("started", Entry.State.RANKED, Entry.State.ASSISTED)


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


class CalendarQuerySerializer(serializers.Serializer[Any]):
    month = serializers.CharField(
        required=False, help_text="Such as 2027-01. By default, this one."
    )


class CalendarBoardSerializer(BoardLabelSerializer):
    me = EntrySerializer(allow_null=True)


class CalendarDaySerializer(serializers.Serializer[Any]):
    date = serializers.DateField()
    boards = CalendarBoardSerializer(many=True)


class CalendarSerializer(serializers.Serializer[Any]):
    month = serializers.CharField()
    today = serializers.DateField()
    first_day = serializers.DateField(help_text="The date of the site's first board.")
    streak = StreakSerializer(allow_null=True)
    won = MonthWonSerializer(allow_null=True, help_text="Null without a login.")
    medal_days = serializers.DictField(
        child=serializers.IntegerField(), help_text="The days won that each medal takes."
    )
    days = CalendarDaySerializer(many=True, help_text="The days up to today that have boards.")


class CalendarView(PublicView):
    @extend_schema(parameters=[CalendarQuerySerializer], responses=CalendarSerializer)
    def get(self, request: Request) -> Response:
        """A month of boards, with the caller's results."""
        query = CalendarQuerySerializer().run_validation(request.query_params)
        today = days.today()
        first = read_month(query["month"]) if "month" in query else today.replace(day=1)
        span = (first, min(today, days.last_of_month(first)))
        if span[1] == today:
            ensure_boards(today)
        labels = Board.objects.select_related("deal").only(
            "date", "variant", "title", "voided", "deal__grade", "deal__fair"
        )
        boards = sorted(
            labels.filter(date__range=span),
            key=lambda board: (board.date, list(VARIANTS).index(board.variant)),
        )
        entries = own_entries(self.visitor).filter(board__date__range=span)
        mine = {entry.board_id: entry_json(entry) for entry in entries}
        member = self.visitor if self.visitor and self.visitor.user_id else None
        return Response(
            {
                "month": f"{first:%Y-%m}",
                "today": today,
                "first_day": Board.objects.aggregate(first=Min("date", default=today))["first"],
                "streak": streak_json(self.visitor),
                "won": member and asdict(month_of(member, first)),
                "medal_days": DAYS_FOR,
                "days": [
                    {
                        "date": day,
                        "boards": [board_label(one) | {"me": mine.get(one.pk)} for one in of_day],
                    }
                    for day, of_day in groupby(boards, lambda board: board.date)
                ],
            }
        )


class AdjacentDaysSerializer(serializers.Serializer[Any]):
    previous = serializers.DateField(allow_null=True)
    next = serializers.DateField(allow_null=True, help_text="Never later than today.")


class AdjacentDaysView(PublicView):
    @extend_schema(operation_id="daily_adjacent", responses=AdjacentDaysSerializer)
    def get(self, request: Request, date: str, variant: str) -> Response:
        """The nearest days before and after this one on which the variant has a board."""
        day = read_day(date)
        opened = Board.objects.filter(variant=variant, date__lte=days.today())
        return Response(
            opened.aggregate(
                previous=Max("date", filter=Q(date__lt=day)),
                next=Min("date", filter=Q(date__gt=day)),
            )
        )


def check_board(visitor: Player | None, name: str, address: str) -> str:
    check_sees_results(visitor)
    day, _, variant = name.partition(":")
    board = find_board(read_day(day), variant)
    return f"{board.date}:{board.variant}"


urlpatterns = [
    path("daily", TodayView.as_view()),
    path("daily/<str:date>/<str:variant>", BoardView.as_view()),
    path("daily/<str:date>/<str:variant>/play", PlayView.as_view()),
    path("daily/<str:date>/<str:variant>/adjacent", AdjacentDaysView.as_view()),
    path("calendar", CalendarView.as_view()),
]
