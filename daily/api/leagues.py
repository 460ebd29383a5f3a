from typing import Any
from uuid import UUID

from django.db.models import Count, Q
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api.access import MemberView, PublicView, sees_results
from accounts.models import Player
from config.base.api import fields
from config.base.lines import validate_line
from daily.leagues import membership
from daily.models import LEAGUE_NAME_LENGTH, League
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
