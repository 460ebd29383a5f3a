from dataclasses import asdict
from itertools import groupby
from typing import Any

from django.db.models import Max, Min, Q
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.access import PublicView
from daily import days
from daily.api.boards import BoardLabelSerializer, StreakSerializer, board_label, streak_json
from daily.api.dates import read_day, read_month
from daily.api.entry_json import EntrySerializer, entry_json, own_entries
from daily.api.players import MonthWonSerializer
from daily.boards import ensure_boards
from daily.medals import DAYS_FOR, month_of
from daily.models import Board
from games.rules import VARIANTS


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
