"""A league's races: the routes to find and join one, and who may be in its lobby."""

from functools import partial
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.urls import path
from django.utils import timezone
from rest_framework import serializers
from rest_framework.request import Request

from accounts.access import MemberView
from accounts.models import Player
from accounts.players import lock_player
from config.base.api import Reply, ReplySerializer, endpoint
from config.base.jobs import enqueue
from config.base.live import topics
from daily.leagues import membership
from daily.leagues.api import check_league
from daily.leagues.models import League, Membership
from daily.reminders.tasks import remind_of_race
from games.races import lobbies, seats, snapshots
from games.races.api import NEW_LOBBIES, RaceChoiceSerializer, RaceSerializer
from games.races.lobbies import league_lobby_sought
from games.races.models import Lobby, Seat
from games.rules import VARIANTS


class InvitationSerializer(ReplySerializer):
    code = serializers.CharField()
    league = serializers.UUIDField()
    league_name = serializers.CharField()
    variant = serializers.ChoiceField(list(VARIANTS))
    host = serializers.CharField()
    player_count = serializers.IntegerField()
    joined = serializers.BooleanField()


class InvitationsSerializer(ReplySerializer):
    leagues = serializers.ListField(
        child=serializers.UUIDField(), help_text="Each has the live topic `invitations:ID`."
    )
    results = InvitationSerializer(many=True)


class InvitationsView(MemberView):
    @endpoint(InvitationsSerializer)
    def get(self, request: Request) -> dict[str, object]:
        """The lobbies of the caller's leagues that have someone in them."""
        leagues = dict(self.player.memberships.values_list("league_id", "league__name"))
        results = []
        for lobby in _occupied(self.player).filter(league_id__in=leagues):
            present = seats.present(lobby)
            if lobby.league_id and (host := seats.host_of(present)):
                invitation = {
                    "code": lobby.code,
                    "league": lobby.league_id,
                    "league_name": leagues[lobby.league_id],
                    "variant": lobby.variant,
                    "host": host.name,
                    "player_count": len(present),
                    "joined": any(seat.player_id == self.player.pk for seat in present),
                }
                results.append(invitation)
        return {"leagues": list(leagues), "results": results}


class LeagueRaceView(MemberView):
    @endpoint({200: RaceSerializer, 201: RaceSerializer}, body=RaceChoiceSerializer)
    def post(self, request: Request, id: UUID, body: dict[str, Any]) -> Reply:
        """Join the league's lobby or, if it has none with room, open one and tell its members."""
        player = self.player
        NEW_LOBBIES.spend(player.pk)
        with transaction.atomic():
            lock_player(player.pk)
            # Two members who ask together must end up in one lobby.
            League.objects.select_for_update(no_key=True).filter(pk=id).first()
            membership.own_league(player, id)
            lobby, status = _with_room(player, id), 200
            if lobby is None:
                variant, grade = body["variant"], body.get("grade", "")
                lobby, status = lobbies.open_lobby(player, variant, grade, league_id=id), 201
                opened_at = int(timezone.now().timestamp())
                enqueue(remind_of_race, str(id), player.pk, f"/race/{lobby.code}", opened_at)
        # After the commit, since a lobby's lock comes before a league's.
        return Reply(status, snapshots.current(seats.join(player, lobby.pk), player))


def _occupied(player: Player) -> QuerySet[Lobby]:
    """Open lobbies where someone was lately seen, less any that the player was removed from."""
    now, own = timezone.now(), Seat.objects.filter(lobby=OuterRef("pk"))
    seen = own.filter(has_left=False, seen_at__gt=now - seats.HOST_AWAY_AFTER)
    removed = own.filter(player=player, was_removed=True)
    return Lobby.objects.filter(Exists(seen), ~Exists(removed), closes_at__gt=now).order_by("pk")


def _with_room(player: Player, league_id: UUID) -> Lobby | None:
    for lobby in _occupied(player).filter(league_id=league_id):
        if lobby.seats.filter(has_left=False).exclude(player=player).count() < seats.MAX_PLAYERS:
            return lobby
    return None


@receiver(league_lobby_sought)
def is_member(lobby: Lobby, player: Player, **_: Any) -> bool:
    """Once the league is gone, its races' results stay open to those who took part."""
    assert lobby.league_id
    league = League.objects.filter(pk=lobby.league_id)
    if league.filter(members__player=player).exists():
        return True
    return not league.exists() and lobby.seats.filter(player=player).exists()


@receiver(post_delete, sender=Membership)
def leave_league_lobbies(instance: Membership, **_: Any) -> None:
    """After the commit, since a lobby's lock comes before a league's."""
    seated = Seat.objects.filter(player_id=instance.player_id, has_left=False)
    if seated.filter(lobby__league_id=instance.league_id).exists():
        transaction.on_commit(partial(seats.leave_all, instance.player_id, instance.league_id))


topics.register("invitations", check_league)

urlpatterns = [
    path("race-invitations", InvitationsView.as_view()),
    path("leagues/<uuid:id>/race", LeagueRaceView.as_view()),
]
