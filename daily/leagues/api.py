"""The routes of leagues."""

from typing import Any
from uuid import UUID

from django.db.models import Count, F, Q
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import MemberView, PublicView, sees_results
from accounts.models import Player
from config.base import fields
from config.base.errors import ApiError, not_found
from config.base.live import topics
from config.base.rate_limits import RateLimit
from config.base.text import validate_line
from daily import days
from daily.boards.api import BoardTimesSerializer, board_times, check_board
from daily.boards.store import ensure_boards, find_board
from daily.days import read_day
from daily.leagues import games, membership, scoring, tables
from daily.leagues.games import ABSENT, day_sheet, react
from daily.leagues.membership import no_such_league, own_league
from daily.leagues.models import LEAGUE_NAME_LENGTH, League, Reaction
from daily.leagues.tables import Week
from daily.models import Board, Entry
from games.play.api import ProgressSerializer, progress_reply
from games.rules import VARIANTS

NAMES_IN_INVITATION = 8
COUNTED_VARIANT = "The one variant that earns points, or null for all."


class LeagueNameSerializer(serializers.Serializer[Any]):
    name = fields.Text(max_length=LEAGUE_NAME_LENGTH)
    scoring = fields.Choice(League.Scoring.values, required=False, help_text="At first `time`.")
    variant = fields.Choice(
        list(VARIANTS), required=False, allow_null=True, help_text=COUNTED_VARIANT
    )

    def validate_name(self, name: str) -> str:
        validate_line(name, "A name")
        return name

    def validate_variant(self, variant: str | None) -> str:
        return variant or ""


class LeagueSummarySerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    name = serializers.CharField()
    member_count = serializers.IntegerField()


class LeagueListSerializer(serializers.Serializer[Any]):
    results = LeagueSummarySerializer(many=True)


class MemberSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()
    joined_at = serializers.DateTimeField()
    has_profile = serializers.BooleanField(help_text="False if they stay off public boards.")


class LeagueSerializer(LeagueSummarySerializer):
    owner = serializers.CharField(help_text="Its oldest member.")
    is_owner = serializers.BooleanField()
    invite_code = serializers.CharField()
    scoring = serializers.ChoiceField(League.Scoring.values)
    variant = serializers.ChoiceField(list(VARIANTS), allow_null=True, help_text=COUNTED_VARIANT)
    members = MemberSerializer(many=True, help_text="Oldest first.")


class InviteSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    member_count = serializers.IntegerField()
    league = serializers.UUIDField(allow_null=True, help_text="Its id, if the caller is a member.")
    members = serializers.ListField(
        child=serializers.CharField(),
        help_text=f"The oldest {NAMES_IN_INVITATION} of those who appear on public boards. "
        "Empty unless anyone may sign up.",
    )


def _league_reply(league: League, player: Player, status: int = 200) -> Response:
    rows = membership.members_of(league).values_list(
        "player_id", "player__user__username", "joined_at", "player__listed"
    )
    members = {
        who: {"username": name, "joined_at": joined_at, "has_profile": listed}
        for who, name, joined_at, listed in rows
    }
    # The caller may have left, in another tab, since the league was found.
    if player.pk not in members:
        raise membership.no_such_league()
    owner = next(iter(members))
    view = {
        "id": league.pk,
        "name": league.name,
        "member_count": len(members),
        "owner": members[owner]["username"],
        "is_owner": owner == player.pk,
        "invite_code": league.invite_code,
        "scoring": league.scoring,
        "variant": league.variant or None,
        "members": list(members.values()),
    }
    return Response(view, status)


def _choices(request: Request, partial: bool = False) -> dict[str, str]:
    return dict(LeagueNameSerializer(partial=partial).run_validation(request.data))


class LeaguesView(MemberView):
    @extend_schema(operation_id="leagues_list", responses=LeagueListSerializer)
    def get(self, request: Request) -> Response:
        """The caller's leagues, by name."""
        leagues = League.objects.filter(pk__in=self.player.memberships.values("league_id"))
        active = Count("members", filter=Q(members__player__user__is_active=True))
        rows = leagues.values("id", "name").annotate(member_count=active).order_by("name", "id")
        return Response({"results": list(rows)})

    @extend_schema(request=LeagueNameSerializer, responses={201: LeagueSerializer})
    def post(self, request: Request) -> Response:
        """Create a league, with the caller as its owner."""
        return _league_reply(membership.create(self.player, **_choices(request)), self.player, 201)


class LeagueView(MemberView):
    @extend_schema(responses=LeagueSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """One of the caller's leagues."""
        return _league_reply(membership.own_league(self.player, id), self.player)

    @extend_schema(request=LeagueNameSerializer, responses=LeagueSerializer)
    def put(self, request: Request, id: UUID) -> Response:
        """Rename a league, and change its scoring if that is given. For its owner."""
        return _league_reply(membership.change(self.player, id, **_choices(request)), self.player)

    @extend_schema(request=LeagueNameSerializer, responses=LeagueSerializer)
    def patch(self, request: Request, id: UUID) -> Response:
        """Change any of the name, scoring and variant. For the owner. Past weeks are rescored."""
        league = membership.change(self.player, id, **_choices(request, partial=True))
        return _league_reply(league, self.player)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: UUID) -> Response:
        """Delete a league. For its owner."""
        membership.delete(self.player, id)
        return Response(status=204)


class RenewInviteView(MemberView):
    @extend_schema(request=None, responses=LeagueSerializer)
    def post(self, request: Request, id: UUID) -> Response:
        """Replace the invitation, so that the old link stops working. For the owner."""
        return _league_reply(membership.renew_invite(self.player, id), self.player)


class LeaveView(MemberView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, id: UUID) -> Response:
        """Leave a league. It passes to its oldest member, or ends if there is none."""
        membership.leave(self.player, id)
        return Response(status=204)


class LeagueMemberView(MemberView):
    @extend_schema(responses={200: LeagueSerializer})
    def delete(self, request: Request, id: UUID, username: str) -> Response:
        """Remove a member, and renew the invitation. For the owner."""
        return _league_reply(membership.remove_member(self.player, id, username), self.player)


class InviteView(PublicView):
    @extend_schema(responses=InviteSerializer)
    def get(self, request: Request, code: str) -> Response:
        """What an invitation is to."""
        league = membership.invited_to(code)
        members = [member.player for member in membership.members_of(league)]
        # A link is passed on, so it names only those whom a stranger could see anyway.
        named = [str(one) for one in members if one.listed] if sees_results(None) else []
        return Response(
            {
                "name": league.name,
                "member_count": len(members),
                "league": league.pk if self.visitor in members else None,
                "members": named[:NAMES_IN_INVITATION],
            }
        )


class JoinView(MemberView):
    @extend_schema(request=None, responses=LeagueSerializer)
    def post(self, request: Request, code: str) -> Response:
        """Join the league. Doing so twice changes nothing."""
        return _league_reply(membership.join(self.player, code), self.player)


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


WEEKS_A_PAGE = 4


class WeekCellSerializer(serializers.Serializer[Any]):
    points = serializers.IntegerField()
    how_far = serializers.IntegerField(
        allow_null=True, help_text="The day's best before the close. Null if not played."
    )


class WeekRowSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()
    rank = serializers.IntegerField(allow_null=True, help_text="Null without points.")
    points = serializers.IntegerField()
    days = WeekCellSerializer(many=True, help_text="Seven, from Monday.")


class LeagueWeekSerializer(serializers.Serializer[Any]):
    first_day = serializers.DateField()
    last_day = serializers.DateField()
    founded = serializers.DateField(help_text="The league's first day.")
    is_over = serializers.BooleanField(help_text="Its last boards have closed.")
    members = WeekRowSerializer(many=True, help_text="All who had joined by its end, best first.")


class LeagueWeekView(MemberView):
    @extend_schema(operation_id="leagues_week", responses=LeagueWeekSerializer)
    def get(self, request: Request, id: UUID, date: str) -> Response:
        """The week around a day, from Monday, by the league's scoring."""
        league, week = own_league(self.player, id), Week.around(read_day(date))
        if week.first_day > days.today():
            raise not_found(f"The week of {week.first_day} has not begun yet.")
        return Response(
            {
                "first_day": week.first_day,
                "last_day": week.last_day,
                "founded": days.day_of(league.created_at),
                "is_over": week.is_over,
                "members": tables.grid(league, week),
            }
        )


class ChampionsQuerySerializer(serializers.Serializer[Any]):
    page = serializers.IntegerField(
        min_value=1, max_value=10_000, default=1, help_text=f"A page has {WEEKS_A_PAGE} weeks."
    )


class TitleSerializer(serializers.Serializer[Any]):
    first_day = serializers.DateField()
    champions = serializers.ListField(
        child=serializers.CharField(), help_text="Several if they tied; none if nobody scored."
    )
    points = serializers.IntegerField()


class ChampionsSerializer(serializers.Serializer[Any]):
    count = serializers.IntegerField(help_text="The league's weeks that are over, on all pages.")
    results = TitleSerializer(many=True, help_text="Latest first.")


class ChampionsView(MemberView):
    @extend_schema(parameters=[ChampionsQuerySerializer], responses=ChampionsSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """Who had the most points in each week since the league began."""
        league = own_league(self.player, id)
        page = ChampionsQuerySerializer().run_validation(request.query_params)["page"]
        mondays = tables.finished_weeks(league)
        shown = mondays[(page - 1) * WEEKS_A_PAGE : page * WEEKS_A_PAGE]
        titles = [
            {
                "first_day": week.first_day,
                "champions": [place["username"] for place in best],
                "points": best[0]["points"] if best else 0,
            }
            for week, best in tables.champions(league, list(map(Week.around, shown))).items()
        ]
        return Response({"count": len(mondays), "results": titles})


class RivalrySerializer(serializers.Serializer[Any]):
    username = serializers.CharField()
    won = serializers.IntegerField(help_text="Boards on which the caller did better.")
    drawn = serializers.IntegerField()
    lost = serializers.IntegerField()


class HeadToHeadSerializer(serializers.Serializer[Any]):
    days = serializers.IntegerField(help_text="How far back the records go.")
    results = RivalrySerializer(many=True, help_text="Most boards in common first.")


class HeadToHeadView(MemberView):
    @extend_schema(responses=HeadToHeadSerializer)
    def get(self, request: Request, id: UUID) -> Response:
        """The caller's record against each member, on the recent boards that both played."""
        records = tables.records(own_league(self.player, id), self.player)
        return Response({"days": tables.DAYS, "results": records})


class MateSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()
    state = serializers.ChoiceField(Entry.State.values)
    furthest = serializers.IntegerField(help_text="100 for a win.")
    elapsed_ms = serializers.IntegerField(help_text="0 until it is won.")


class MatesSerializer(serializers.Serializer[Any]):
    results = MateSerializer(many=True, help_text=f"The best {games.MOST_LISTED}.")


class MatesView(MemberView):
    @extend_schema(operation_id="daily_mates", responses=MatesSerializer)
    def get(self, request: Request, date: str, variant: str) -> Response:
        """Who in the caller's leagues has begun this board: winners by time, then by how far."""
        entries = games.mates_entries(find_board(read_day(date), variant), self.player)
        rows = entries.values(
            "state",
            "elapsed_ms",
            username=F("player__user__username"),
            furthest=F("game__furthest"),
        )
        return Response({"results": list(rows)})


class MateProgressView(MemberView):
    @extend_schema(operation_id="daily_mate_progress", responses=ProgressSerializer)
    def get(self, request: Request, date: str, variant: str, username: str) -> Response:
        """How far a league mate had got at each moment. It shows no cards and no moves."""
        game = games.mates_game(find_board(read_day(date), variant), self.player, username)
        return progress_reply(game, self.player)


def check_league(visitor: Player | None, name: str, address: str) -> str:
    if visitor is None or visitor.user_id is None:
        raise ApiError("not_authenticated", "Log in to see a league.", 401)
    try:
        league_id = UUID(name)
    except ValueError:
        raise no_such_league() from None
    return str(own_league(visitor, league_id).pk)


topics.register("board", check_board)
topics.register("league", check_league)


urlpatterns = [
    path("daily/<str:date>/<str:variant>/mates", MatesView.as_view()),
    path("daily/<str:date>/<str:variant>/mates/<str:username>", MateProgressView.as_view()),
    path("leagues", LeaguesView.as_view()),
    path("leagues/<uuid:id>", LeagueView.as_view()),
    path("leagues/<uuid:id>/renew", RenewInviteView.as_view()),
    path("leagues/<uuid:id>/leave", LeaveView.as_view()),
    path("leagues/<uuid:id>/members/<str:username>", LeagueMemberView.as_view()),
    path("leagues/<uuid:id>/days/<str:date>", LeagueDayView.as_view()),
    path(
        "leagues/<uuid:id>/days/<str:date>/<str:variant>/reactions/<str:username>",
        ReactionView.as_view(),
    ),
    path("leagues/<uuid:id>/weeks/<str:date>", LeagueWeekView.as_view()),
    path("leagues/<uuid:id>/champions", ChampionsView.as_view()),
    path("leagues/<uuid:id>/head-to-head", HeadToHeadView.as_view()),
    path("invites/<str:code>", InviteView.as_view()),
    path("invites/<str:code>/join", JoinView.as_view()),
]
