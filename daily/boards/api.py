"""The routes for today's boards, one board, Start and the calendar."""

from functools import partial
from itertools import groupby
from typing import Any, TypeVar

from django.db.models import Max, Min, Model, Q, QuerySet
from django.urls import path
from django.utils import timezone
from django.utils.translation import gettext
from rest_framework import serializers
from rest_framework.request import Request

from accounts.access import MemberView, PublicView, check_sees_results, sees_results
from accounts.models import Player
from accounts.time_zones import TimeZoneField
from config.base.api import Reply, ReplySerializer, endpoint
from config.base.bursts import shared
from config.base.live import topics
from config.base.sql import Columns, all_rows
from daily import day_rules, days
from daily.boards.entries import enter
from daily.boards.store import ensure_boards, in_order, read_board
from daily.days import OwnDays, read_day, read_month
from daily.models import Board, Entry
from daily.profiles.api import BoardResultSerializer, MonthWonSerializer, OwnStreakSerializer
from daily.profiles.streaks import MEDAL_DAYS, month_of, streak_of
from daily.rankings import tallies
from daily.rankings.leaderboard import leaderboard, percentile, ranking_name, turnout
from daily.rankings.ranks import Ranking
from games.deals.store import has_seen
from games.models import Game, Grade, Mode
from games.play.actions import GAME
from games.play.api import BoardNameSerializer, GameSerializer
from games.rules.position import WON

Row = TypeVar("Row", bound=Model)
COUNTED = ("started", Entry.State.RANKED, Entry.State.ASSISTED)

# A crowd reads these around each game, and the ORM took much of each request to build them.
ENTRY, BOARD = Columns(Entry), Columns(Board)
READ_ENTRIES = f"""
    SELECT {ENTRY.sql}, {GAME.sql} FROM daily_entry JOIN games_game ON games_game.id = game_id
    WHERE daily_entry.player_id = %s AND board_id IN ({{}})"""
READ_LATEST_ENTRIES = f"""
    SELECT {ENTRY.sql}, {GAME.sql}, {BOARD.sql} FROM daily_entry
    JOIN games_game ON games_game.id = game_id JOIN daily_board ON daily_board.id = board_id
    WHERE daily_entry.player_id = %s AND daily_board.variant = %s AND daily_board.date <= %s
    ORDER BY daily_board.date DESC LIMIT %s"""


def annotate(row: Row, **figures: object) -> Row:
    """Give a row extra attributes for its serializer, as QuerySet.annotate does."""
    vars(row).update(figures)
    return row


class ZoneQuerySerializer(serializers.Serializer[Any]):
    time_zone = TimeZoneField(
        default="", help_text="For a caller without a login. By default, the site's."
    )


class EntrySerializer(BoardResultSerializer):
    game = serializers.UUIDField(source="game_id")
    state = serializers.ChoiceField(Entry.State.values)
    won = serializers.BooleanField()
    late = serializers.BooleanField(help_text="Begun after the day, or won after the deadline.")
    elapsed_ms = serializers.IntegerField(allow_null=True, help_text="Null until it is won.")
    moves = serializers.IntegerField(allow_null=True)
    undos = serializers.IntegerField(allow_null=True)
    paused = serializers.BooleanField(
        source="game.paused", help_text="On a break or, after the deadline, paused."
    )
    breaks = serializers.IntegerField(source="game.breaks")
    furthest = serializers.IntegerField(
        source="game.furthest", help_text="How far the game got at best, 0 to 100."
    )
    skill = serializers.IntegerField(
        source="game.skill", allow_null=True, help_text="As the game's."
    )
    points = serializers.IntegerField()
    reason = serializers.CharField(
        allow_null=True, help_text="A sentence on why it does not, or will not, rank."
    )

    def get_moves(self, entry: Entry) -> int | None:
        return entry.moves if entry.won else None

    def get_undos(self, entry: Entry) -> int | None:
        return entry.undos if entry.won else None

    def get_reason(self, entry: Entry) -> str | None:
        if entry.disqualified_for:
            return gettext("Staff disqualified this game: %(reason)s") % {
                "reason": entry.disqualified_for
            }
        if entry.resigned:
            return gettext("You resigned this game.")
        if entry.board.voided:
            return gettext("This board was cancelled, so no win is ranked. It ends no streak.")
        if entry.late or (not entry.won and not entry.game.is_limited()):
            return gettext(
                "Only a game begun on the board's day and won by an hour after that day is ranked."
            )
        if entry.revealed:
            return gettext(
                "You looked at this deal as a member of staff, so your game is not ranked."
            )
        if entry.state == Entry.State.ASSISTED:
            return gettext("You had help from the coach, so this win is not ranked.")
        if entry.state == Entry.State.HELD:
            return gettext(
                "This win was unusually fast, so staff will check it. It counts for your streak."
            )
        return None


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


def latest_entries(visitor: Player | None, board: Board, most: int) -> list[Entry]:
    """The caller's own in this board's variant, from its date backwards."""
    if visitor is None or visitor.user_id is None:
        return []
    entries = []
    for row in all_rows(READ_LATEST_ENTRIES, visitor.pk, board.variant, str(board.date), most):
        entry = ENTRY.build(row)
        entry.player, entry.game = visitor, GAME.build(row, ENTRY)
        entry.board = BOARD.build(row, ENTRY, GAME)
        entries.append(entry)
    return entries


def with_rank(entry: Entry, ranking: Ranking | None) -> Entry:
    """The subject of PlacedEntrySerializer."""
    if ranking and entry.state == Entry.State.RANKED:
        entry.rank = ranking.rank_of(entry)
        entry.percentile = percentile(ranking, entry, entry.rank)
    return entry


class BoardLabelSerializer(BoardNameSerializer):
    title = serializers.CharField(allow_blank=True)
    grade = serializers.ChoiceField(Grade.values, source="deal.grade", allow_null=True)
    fair = serializers.BooleanField(
        source="deal.fair", help_text="A program that never peeks wins it reliably."
    )
    voided = serializers.BooleanField()


class BoardTimesSerializer(BoardLabelSerializer):
    day_begun = serializers.BooleanField(help_text="Its date has begun for the caller.")
    is_today = serializers.BooleanField(help_text="It is the caller's own day.")
    ends_at = serializers.DateTimeField(
        source="own_ends_at", help_text="A game that the caller begins from then on is unranked."
    )
    closes_at = serializers.DateTimeField(
        source="deadline", help_text="The caller's deadline: their win from then on is unranked."
    )
    final_at = serializers.DateTimeField(
        help_text="When it closes: its ranking is final, and its deal public. This can move later."
    )
    closed = serializers.BooleanField(source="is_closed")
    deal = serializers.CharField(allow_null=True, help_text="The deal's code, once it has closed.")

    def get_deal(self, board: Board) -> str | None:
        return None if board.deal.is_secret() else board.deal.code


def with_own_times(board: Board, own: OwnDays, entry: Entry | None) -> Board:
    """The subject of BoardTimesSerializer. A game keeps the deadline that it had at its start."""
    ends_at = own.end_of(board)
    return annotate(
        board,
        day_begun=own.has_begun(board),
        is_today=own.is_today(board),
        own_ends_at=ends_at,
        deadline=entry.game.limited_until if entry else day_rules.deadline(ends_at),
    )


class BoardSerializer(BoardTimesSerializer):
    players = serializers.IntegerField(help_text="How many have started it.")
    wins = serializers.IntegerField(help_text="Ranked and assisted wins on the public board.")
    started = serializers.IntegerField(help_text="Games begun on the day, and not disqualified.")
    won = serializers.IntegerField(help_text="Of those, the wins by the deadline, listed or not.")
    me = PlacedEntrySerializer(allow_null=True)
    revealed = serializers.BooleanField(
        help_text="The caller is staff and has seen this deal, so a win from now on cannot rank."
    )


def with_results(boards: list[Board], visitor: Player | None, own: OwnDays) -> list[Board]:
    """The subjects of BoardSerializer."""
    entries = _entries_on(boards, visitor)
    for board in boards:
        counts = shared(f"counts:{board.pk}", partial(_counts, board))
        if not sees_results(visitor):
            counts = dict.fromkeys(counts, 0)
        entry = entries.get(board.pk)
        ranking = leaderboard(board) if entry and entry.state == Entry.State.RANKED else None
        me, revealed = entry and with_rank(entry, ranking), _has_revealed(visitor, board)
        annotate(board, me=me, revealed=revealed, **counts)
        with_own_times(board, own, entry)
    return boards


def _entries_on(boards: list[Board], visitor: Player | None) -> dict[int, Entry]:
    if visitor is None or visitor.user_id is None or not boards:
        return {}
    by_id, entries = {board.pk: board for board in boards}, {}
    for row in all_rows(READ_ENTRIES.format(", ".join(["%s"] * len(by_id))), visitor.pk, *by_id):
        entry = ENTRY.build(row)
        entry.board, entry.player = by_id[entry.board_id], visitor
        entry.game = GAME.build(row, ENTRY)
        entries[entry.board_id] = entry
    return entries


def _counts(board: Board) -> dict[str, int]:
    totals = tallies.totals([ranking_name(board, kind) for kind in COUNTED])
    players, ranked, assisted = (totals[ranking_name(board, kind)] for kind in COUNTED)
    reached = turnout(board)
    return {
        "players": players,
        "wins": ranked + assisted,
        "started": reached[0],
        "won": reached[WON],
    }


def _has_revealed(visitor: Player | None, board: Board) -> bool:
    if visitor is None or visitor.user is None or not visitor.user.is_staff:
        return False
    return has_seen(visitor.pk, board.deal)


class TodaySerializer(ReplySerializer):
    date = serializers.DateField()
    now = serializers.DateTimeField(help_text="Count down from this, not from the device's clock.")
    ends_at = serializers.DateTimeField()
    boards = BoardSerializer(many=True)
    streak = OwnStreakSerializer(allow_null=True, help_text="Null without a login.")


class TodayView(PublicView):
    @endpoint(TodaySerializer, query=ZoneQuerySerializer, operation_id="daily_today")
    def get(self, request: Request, query: dict[str, Any]) -> dict[str, object]:
        """The boards of the caller's own day, Yukon Kings first. It shows no cards."""
        visitor, own = self.visitor, OwnDays(self.visitor, query["time_zone"])
        return {
            "date": own.today.date,
            "ends_at": own.today.ends_at,
            "boards": with_results(ensure_boards(own.today.date, own), visitor, own),
            "streak": streak_of(visitor, own.today.date) if visitor and visitor.user_id else None,
            "now": timezone.now(),
        }


class BoardView(PublicView):
    @endpoint(BoardSerializer, query=ZoneQuerySerializer, operation_id="daily_board")
    def get(self, request: Request, date: str, variant: str, query: dict[str, Any]) -> Board:
        """One board of today or an earlier day. It shows no cards and starts nothing."""
        own = OwnDays(self.visitor, query["time_zone"])
        return with_results([read_board(date, variant, own)], self.visitor, own)[0]


class PlayView(MemberView):
    @endpoint({200: GameSerializer, 201: GameSerializer})
    def post(self, request: Request, date: str, variant: str) -> Reply:
        """Start the caller's one game on this board, and its clock, or return it as it stands."""
        game, is_new = enter(self.player, read_day(date, OwnDays(self.player)), variant)
        return Reply(201 if is_new else 200, game)


class CalendarQuerySerializer(ZoneQuerySerializer):
    month = serializers.CharField(
        required=False, help_text="Such as 2027-01. By default, this one."
    )


class CalendarBoardSerializer(BoardLabelSerializer):
    me = EntrySerializer(allow_null=True)
    won_after_close = serializers.BooleanField(
        help_text="The caller won its deal in an ordinary game, after the board had closed."
    )


class CalendarDaySerializer(ReplySerializer):
    date = serializers.DateField()
    boards = CalendarBoardSerializer(many=True)


class CalendarSerializer(ReplySerializer):
    month = serializers.CharField()
    today = serializers.DateField()
    first_day = serializers.DateField(help_text="The date of the site's first board.")
    streak = OwnStreakSerializer(allow_null=True)
    won = MonthWonSerializer(allow_null=True, help_text="Null without a login.")
    medal_days = serializers.DictField(
        child=serializers.IntegerField(), help_text="The days won that each medal takes."
    )
    days = CalendarDaySerializer(many=True, help_text="The days up to today that have boards.")


def deals_won_again(player: Player | None, deal_ids: list[int]) -> set[int]:
    """Which of these boards' deals the player has won outside the board's own game."""
    if player is None:
        return set()
    wins = player.games.filter(deal__in=deal_ids, status=Game.Status.WON).exclude(mode=Mode.DAILY)
    return set(wins.values_list("deal_id", flat=True))


class CalendarView(PublicView):
    @endpoint(CalendarSerializer, query=CalendarQuerySerializer)
    def get(self, request: Request, query: dict[str, Any]) -> dict[str, object]:
        """A month of boards, with the caller's results."""
        own = OwnDays(self.visitor, query["time_zone"])
        today = own.today.date
        first = read_month(query["month"]) if "month" in query else today.replace(day=1)
        span = (first, min(today, days.last_of_month(first)))
        if span[1] == today:
            ensure_boards(today, own)
        labels = Board.objects.select_related("deal").only(
            "date", "variant", "title", "voided", "deal__grade", "deal__fair"
        )
        entries = own_entries(self.visitor).filter(board__date__range=span)
        mine = {entry.board_id: entry for entry in entries}
        boards = in_order(labels.filter(date__range=span))
        won = deals_won_again(self.visitor, [board.deal_id for board in boards])
        for board in boards:
            annotate(board, me=mine.get(board.pk), won_after_close=board.deal_id in won)
        member = self.visitor if self.visitor and self.visitor.user_id else None
        return {
            "month": f"{first:%Y-%m}",
            "today": today,
            "first_day": Board.objects.aggregate(first=Min("date", default=today))["first"],
            "streak": member and streak_of(member, today),
            "won": member and month_of(member, first),
            "medal_days": MEDAL_DAYS,
            "days": [
                {"date": day, "boards": list(of_day)}
                for day, of_day in groupby(boards, lambda board: board.date)
            ],
        }


class AdjacentDaysSerializer(ReplySerializer):
    previous = serializers.DateField(allow_null=True)
    next = serializers.DateField(allow_null=True, help_text="Never later than today.")


class AdjacentDaysView(PublicView):
    @endpoint(AdjacentDaysSerializer, query=ZoneQuerySerializer, operation_id="daily_adjacent")
    def get(
        self, request: Request, date: str, variant: str, query: dict[str, Any]
    ) -> dict[str, object]:
        """The nearest days before and after this one on which the variant has a board."""
        own = OwnDays(self.visitor, query["time_zone"])
        day = read_day(date, own)
        return Board.objects.filter(variant=variant, date__lte=own.today.date).aggregate(
            previous=Max("date", filter=Q(date__lt=day)), next=Min("date", filter=Q(date__gt=day))
        )


def check_board(visitor: Player | None, name: str, address: str) -> str:
    check_sees_results(visitor)
    day, _, variant = name.partition(":")
    board = read_board(day, variant, OwnDays(visitor))
    return f"{board.date}:{board.variant}"


topics.register("board", check_board)

urlpatterns = [
    path("daily", TodayView.as_view()),
    path("daily/<str:date>/<str:variant>", BoardView.as_view()),
    path("daily/<str:date>/<str:variant>/play", PlayView.as_view()),
    path("daily/<str:date>/<str:variant>/adjacent", AdjacentDaysView.as_view()),
    path("calendar", CalendarView.as_view()),
]
