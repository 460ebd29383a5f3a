"""The routes of leagues."""

from typing import Any
from uuid import UUID

from django.db.models import Count, F, Q
from django.urls import path
from django.utils.translation import gettext
from rest_framework import serializers
from rest_framework.request import Request

from accounts.access import MemberView, PublicView, sees_results
from accounts.models import Player
from config.base import fields
from config.base.api import ReplySerializer, endpoint
from config.base.errors import ApiError, not_found
from config.base.languages import long_date
from config.base.live import topics
from config.base.rate_limits import RateLimit
from config.base.text import validate_line
from daily import days
from daily.boards.api import BoardTimesSerializer, annotate, own_entries, with_own_times
from daily.boards.store import boards_of, ensure_boards, in_order, read_board
from daily.days import OwnDays, read_day
from daily.leagues import games, membership, scoring, tables
from daily.leagues.games import ABSENT, members_games, react
from daily.leagues.membership import Role, no_such_league, own_league
from daily.leagues.models import LEAGUE_NAME_LENGTH, Chat, League, Reaction
from daily.leagues.tables import Week
from daily.models import Entry
from games.models import Game
from games.play.api import ProgressSerializer, spend_on_chart
from games.rules import VARIANTS

NAMES_IN_INVITATION = 8
COUNTED_VARIANT = "The one variant that earns points, or null for all."
# Limited because each reaction makes the league's open pages reload.
REACTIONS = RateLimit("reactions", 30)
WEEKS_A_PAGE = 4
ROLES = {role.name.lower(): role for role in reversed(Role)}


class LeagueNameSerializer(serializers.Serializer[Any]):
    name = fields.Text(max_length=LEAGUE_NAME_LENGTH)
    scoring = fields.Choice(League.Scoring.values, required=False, help_text="At first `time`.")
    variant = fields.Choice(
        list(VARIANTS), required=False, allow_null=True, help_text=COUNTED_VARIANT
    )

    def validate_name(self, name: str) -> str:
        validate_line(name)
        return name

    def validate_variant(self, variant: str | None) -> str:
        return variant or ""


class LeagueSummarySerializer(ReplySerializer):
    id = serializers.UUIDField()
    name = serializers.CharField()
    member_count = serializers.IntegerField()


class LeagueListSerializer(ReplySerializer):
    results = LeagueSummarySerializer(many=True)


class RoleSerializer(ReplySerializer):
    role = fields.Choice(list(ROLES))


class MemberSerializer(RoleSerializer):
    username = serializers.CharField()
    joined_at = serializers.DateTimeField()
    has_profile = serializers.BooleanField(help_text="False if they stay off public boards.")


class ChatSerializer(ReplySerializer):
    service = serializers.ChoiceField(Chat.Service.values, help_text="Whose format it takes.")
    is_on = serializers.BooleanField(help_text="False once its webhook was found dead.")


class LeagueSerializer(LeagueSummarySerializer):
    owner = serializers.CharField()
    is_owner = serializers.BooleanField()
    invite_code = serializers.CharField()
    scoring = serializers.ChoiceField(League.Scoring.values)
    variant = serializers.ChoiceField(list(VARIANTS), allow_null=True, help_text=COUNTED_VARIANT)
    members = MemberSerializer(many=True, source="active_members", help_text="Oldest first.")
    has_wall = serializers.BooleanField(help_text="Its wall link is on.")
    wall_code = serializers.CharField(
        source="shown_wall_code", allow_null=True, help_text="Null except for organisers."
    )
    chat = ChatSerializer(allow_null=True, help_text="Where it posts its results.")


class InviteSerializer(ReplySerializer):
    name = serializers.CharField()
    member_count = serializers.IntegerField()
    league = serializers.UUIDField(allow_null=True, help_text="Its id, if the caller is a member.")
    members = serializers.ListField(
        child=serializers.CharField(),
        help_text=f"The oldest {NAMES_IN_INVITATION} of those who appear on public boards. "
        "Empty unless anyone may sign up.",
    )


def with_members(league: League, player: Player) -> League:
    """The subject of LeagueSerializer."""
    members = membership.members_of(league).values(
        "player_id",
        "joined_at",
        "role",
        username=F("player__user__username"),
        has_profile=F("player__listed"),
    )
    roles = membership.acting_roles({member["player_id"]: member["role"] for member in members})
    # The caller may have left, in another tab, since the league was found.
    if player.pk not in roles:
        raise no_such_league()
    shown = [{**member, "role": roles[member["player_id"]].name.lower()} for member in members]
    return annotate(
        league,
        owner=next(member["username"] for member in shown if member["role"] == "owner"),
        is_owner=roles[player.pk] == Role.OWNER,
        active_members=shown,
        member_count=len(shown),
        has_wall=bool(league.wall_code),
        shown_wall_code=None if roles[player.pk] == Role.MEMBER else league.wall_code,
        chat=Chat.objects.filter(league=league).first(),
    )


class LeaguesView(MemberView):
    @endpoint(LeagueListSerializer, operation_id="leagues_list")
    def get(self, request: Request) -> dict[str, object]:
        """The caller's leagues, by name."""
        leagues = League.objects.filter(pk__in=self.player.memberships.values("league_id"))
        active = Count("members", filter=Q(members__player__user__is_active=True))
        return {"results": leagues.annotate(member_count=active).order_by("name", "id")}

    @endpoint({201: LeagueSerializer}, body=LeagueNameSerializer)
    def post(self, request: Request, body: dict[str, Any]) -> League:
        """Create a league, with the caller as its owner."""
        return with_members(membership.create(self.player, **body), self.player)


class LeagueView(MemberView):
    @endpoint(LeagueSerializer)
    def get(self, request: Request, id: UUID) -> League:
        """One of the caller's leagues."""
        return with_members(own_league(self.player, id), self.player)

    @endpoint(LeagueSerializer, body=LeagueNameSerializer)
    def put(self, request: Request, id: UUID, body: dict[str, Any]) -> League:
        """Rename a league, and change its scoring if that is given. For organisers."""
        return with_members(membership.change(self.player, id, **body), self.player)

    @endpoint(LeagueSerializer, body=LeagueNameSerializer)
    def patch(self, request: Request, id: UUID, body: dict[str, Any]) -> League:
        """Change any of the name, scoring and variant. For organisers. Past weeks are rescored."""
        return with_members(membership.change(self.player, id, **body), self.player)

    @endpoint({204: None})
    def delete(self, request: Request, id: UUID) -> None:
        """Delete a league. For its owner."""
        membership.delete(self.player, id)


class RenewInviteView(MemberView):
    @endpoint(LeagueSerializer)
    def post(self, request: Request, id: UUID) -> League:
        """Replace the invitation, so that the old link stops working. For organisers."""
        return with_members(membership.renew_invite(self.player, id), self.player)


class LeaveView(MemberView):
    @endpoint({204: None})
    def post(self, request: Request, id: UUID) -> None:
        """Leave a league. It passes to its oldest organiser, else its oldest member, or ends."""
        membership.leave(self.player, id)


class LeagueMemberView(MemberView):
    @endpoint(LeagueSerializer)
    def delete(self, request: Request, id: UUID, username: str) -> League:
        """Remove a member, and renew the invitation. For organisers."""
        return with_members(membership.remove_member(self.player, id, username), self.player)

    @endpoint(LeagueSerializer, body=RoleSerializer)
    def put(self, request: Request, id: UUID, username: str, body: dict[str, Any]) -> League:
        """Set a member's role. For the owner, who becomes an organiser by naming another."""
        league = membership.set_role(self.player, id, username, ROLES[body["role"]])
        return with_members(league, self.player)


class InviteView(PublicView):
    @endpoint(InviteSerializer)
    def get(self, request: Request, code: str) -> dict[str, object]:
        """What an invitation is to."""
        league = membership.invited_to(code)
        members = [member.player for member in membership.members_of(league)]
        # A link is passed on, so it names only those whom a stranger could see anyway.
        listed = [one.user.username for one in members if one.listed and one.user]
        named = listed if sees_results(None) else []
        return {
            "name": league.name,
            "member_count": len(members),
            "league": league.pk if self.visitor in members else None,
            "members": named[:NAMES_IN_INVITATION],
        }


class JoinView(MemberView):
    @endpoint(LeagueSerializer)
    def post(self, request: Request, code: str) -> League:
        """Join the league. Doing so twice changes nothing."""
        return with_members(membership.join(self.player, code), self.player)


class ReactionSerializer(ReplySerializer):
    kind = fields.Choice(Reaction.Kind.values)


class ReactionCountSerializer(ReactionSerializer):
    count = serializers.IntegerField()
    mine = serializers.BooleanField(help_text="The caller gave one of them.")
    givers = serializers.ListField(
        child=serializers.CharField(), help_text="Empty except on the caller's own game."
    )


class MemberGameSerializer(ReplySerializer):
    state = serializers.ChoiceField([*Entry.State.values, ABSENT])
    how_far = serializers.IntegerField(help_text="Its furthest by the deadline, 0 to 100.")
    won = serializers.BooleanField()
    late = serializers.BooleanField(
        help_text="Begun after the day, or won after the deadline. The other fields leave that out."
    )
    elapsed_ms = serializers.IntegerField(allow_null=True, help_text="Null until it is won.")
    moves = serializers.IntegerField(allow_null=True)
    skill = serializers.IntegerField(allow_null=True, help_text="Of a win without help, 0 to 100.")
    breaks = serializers.IntegerField()
    on_break = serializers.BooleanField()
    playing_now = serializers.BooleanField(help_text="Not on a break, and acted in the last 5 min.")
    points = serializers.IntegerField(help_text="By the league's scoring.")
    reactions = ReactionCountSerializer(many=True)


class MemberDaySerializer(ReplySerializer):
    username = serializers.CharField()
    has_profile = serializers.BooleanField()
    day_begun = serializers.BooleanField(help_text="This date has begun for the member.")
    day_over = serializers.BooleanField(help_text="This date has ended for the member.")
    boards = serializers.DictField(child=MemberGameSerializer(), help_text="By variant.")


class LeagueBoardSerializer(BoardTimesSerializer):
    counts = serializers.BooleanField(help_text="It earns points in this league.")


class LeagueDaySerializer(ReplySerializer):
    date = serializers.DateField()
    today = serializers.DateField()
    boards = LeagueBoardSerializer(many=True)
    members = MemberDaySerializer(many=True, help_text="All of them, oldest first.")


class LeagueDayView(MemberView):
    @endpoint(LeagueDaySerializer, operation_id="leagues_day")
    def get(self, request: Request, id: UUID, date: str) -> dict[str, object]:
        """Every member on every board of a day: absent, playing, or their result."""
        league = own_league(self.player, id)
        own = OwnDays(self.player)
        day, today = read_day(date, own), own.today.date
        if day > today and day > days.latest_date():
            raise not_found(
                gettext("The board of %(date)s has not opened yet.") % {"date": long_date(day)}
            )
        if day == today:
            ensure_boards(day, own)
        boards = in_order(boards_of(day))
        mine = {one.board_id: one for one in own_entries(self.player).filter(board__in=boards)}
        for board in boards:
            with_own_times(board, own, mine.get(board.pk))
            annotate(board, counts=scoring.counts(league, board))
        members = members_games(league, day, boards, own)
        return {"date": day, "today": today, "boards": boards, "members": members}


class ReactionView(MemberView):
    @endpoint({204: None}, body=ReactionSerializer, operation_id="leagues_react")
    def put(
        self,
        request: Request,
        id: UUID,
        date: str,
        variant: str,
        username: str,
        body: dict[str, Any],
    ) -> None:
        """React to another member's game, in place of any earlier reaction to it."""
        REACTIONS.spend(self.player.pk)
        react(
            self.player, id, read_board(date, variant, OwnDays(self.player)), username, body["kind"]
        )

    @endpoint({204: None}, operation_id="leagues_unreact")
    def delete(self, request: Request, id: UUID, date: str, variant: str, username: str) -> None:
        """Take back the caller's reaction, if there is one."""
        REACTIONS.spend(self.player.pk)
        react(self.player, id, read_board(date, variant, OwnDays(self.player)), username, None)


class WeekCellSerializer(ReplySerializer):
    points = serializers.IntegerField()
    how_far = serializers.IntegerField(
        allow_null=True, help_text="The day's best by the deadline. Null if not played."
    )


class WeekRowSerializer(ReplySerializer):
    username = serializers.CharField()
    rank = serializers.IntegerField(allow_null=True, help_text="Null without points.")
    points = serializers.IntegerField()
    days = WeekCellSerializer(many=True, help_text="Seven, from Monday.")


class LeagueWeekSerializer(ReplySerializer):
    first_day = serializers.DateField()
    last_day = serializers.DateField()
    founded = serializers.DateField(help_text="The league's first day.")
    is_over = serializers.BooleanField(help_text="Its last boards have closed.")
    members = WeekRowSerializer(many=True, help_text="All who had joined by its end, best first.")


class LeagueWeekView(MemberView):
    @endpoint(LeagueWeekSerializer, operation_id="leagues_week")
    def get(self, request: Request, id: UUID, date: str) -> dict[str, object]:
        """The week around a day, from Monday, by the league's scoring."""
        league, own = own_league(self.player, id), OwnDays(self.player)
        week = Week.around(read_day(date, own))
        if week.first_day > own.today.date and week.first_day > days.latest_date():
            raise not_found(
                gettext("The week of %(date)s has not begun yet.")
                % {"date": long_date(week.first_day)}
            )
        return {
            "first_day": week.first_day,
            "last_day": week.last_day,
            "founded": days.day_of(league.created_at),
            "is_over": week.is_over,
            "members": tables.week_rows(league, week),
        }


class ChampionsQuerySerializer(serializers.Serializer[Any]):
    page = serializers.IntegerField(
        min_value=1, max_value=10_000, default=1, help_text=f"A page has {WEEKS_A_PAGE} weeks."
    )


class TitleSerializer(ReplySerializer):
    first_day = serializers.DateField()
    champions = serializers.ListField(
        child=serializers.CharField(), help_text="Several if they tied; none if nobody scored."
    )
    points = serializers.IntegerField()


class ChampionsSerializer(ReplySerializer):
    count = serializers.IntegerField(help_text="The league's weeks that are over, on all pages.")
    results = TitleSerializer(many=True, help_text="Latest first.")


class ChampionsView(MemberView):
    @endpoint(ChampionsSerializer, query=ChampionsQuerySerializer)
    def get(self, request: Request, id: UUID, query: dict[str, Any]) -> dict[str, object]:
        """Who had the most points in each week since the league began."""
        league, page = own_league(self.player, id), query["page"]
        mondays = tables.finished_weeks(league)
        shown = mondays[(page - 1) * WEEKS_A_PAGE : page * WEEKS_A_PAGE]
        titles = [
            {
                "first_day": monday,
                "champions": [place["username"] for place in best],
                "points": best[0]["points"] if best else 0,
            }
            for monday, best in tables.champions(league, shown).items()
        ]
        return {"count": len(mondays), "results": titles}


class RivalrySerializer(ReplySerializer):
    username = serializers.CharField()
    won = serializers.IntegerField(help_text="Boards on which the caller did better.")
    drawn = serializers.IntegerField()
    lost = serializers.IntegerField()


class HeadToHeadSerializer(ReplySerializer):
    days = serializers.IntegerField(help_text="How far back the records go.")
    results = RivalrySerializer(many=True, help_text="Most boards in common first.")


class HeadToHeadView(MemberView):
    @endpoint(HeadToHeadSerializer)
    def get(self, request: Request, id: UUID) -> dict[str, object]:
        """The caller's record against each member, on the recent boards that both played."""
        results = tables.head_to_head(own_league(self.player, id), self.player)
        return {"days": tables.HEAD_TO_HEAD_DAYS, "results": results}


class MateSerializer(ReplySerializer):
    username = serializers.CharField()
    state = serializers.ChoiceField(Entry.State.values)
    furthest = serializers.IntegerField(help_text="100 for a win.")
    elapsed_ms = serializers.IntegerField(help_text="0 until it is won.")


class MatesSerializer(ReplySerializer):
    results = MateSerializer(many=True, help_text=f"The best {games.MOST_LISTED}.")


class MatesView(MemberView):
    @endpoint(MatesSerializer, operation_id="daily_mates")
    def get(self, request: Request, date: str, variant: str) -> dict[str, object]:
        """Who in the caller's leagues has begun this board: ranked wins first, then by how far."""
        entries = games.mates_entries(read_board(date, variant, OwnDays(self.player)), self.player)
        related = {"username": F("player__user__username"), "furthest": F("game__furthest")}
        return {"results": entries.values("state", "elapsed_ms", **related)}


class MateProgressView(MemberView):
    @endpoint(ProgressSerializer, operation_id="daily_mate_progress")
    def get(self, request: Request, date: str, variant: str, username: str) -> Game:
        """How far a league mate had got at each moment. It shows no cards and no moves."""
        game = games.mates_game(
            read_board(date, variant, OwnDays(self.player)), self.player, username
        )
        return spend_on_chart(game, self.player)


def check_league(visitor: Player | None, name: str, address: str) -> str:
    if visitor is None or visitor.user_id is None:
        raise ApiError("not_authenticated", gettext("Log in to see a league."), 401)
    try:
        league_id = UUID(name)
    except ValueError:
        raise no_such_league() from None
    return str(own_league(visitor, league_id).pk)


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
