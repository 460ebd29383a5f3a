"""A league's races: the routes to find and join one, and who may be in its lobby."""

from datetime import timedelta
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
from daily.reminders.tasks import tell_of_race
from games.races import lobbies, seats, snapshots
from games.races.api import NEW_LOBBIES, RaceChoiceSerializer, RaceSerializer
from games.races.lobbies import league_lobby_sought
from games.races.models import Lobby, Race, Seat
from games.rules import VARIANTS

# Long enough for whoever opened a lobby to call the others from another app.
GATHERING = timedelta(minutes=5)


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
        """The lobbies of the caller's leagues where someone is waiting or racing."""
        leagues = dict(self.player.memberships.values_list("league_id", "league__name"))
        results = []
        for lobby in _in_use(self.player).filter(league_id__in=leagues):
            present = seats.present(lobby)
            if lobby.league_id and (host := seats.host_of(present)):
                invitation = {
                    "code": lobby.code,
                    "league": lobby.league_id,
                    "league_name": leagues[lobby.league_id],
                    "variant": lobby.variant,
                    "host": host.name,
                    "player_count": len(present),
                    "joined": lobby.seats.filter(player=self.player, has_left=False).exists(),
                }
                results.append(invitation)
        return {"leagues": list(leagues), "results": results}


class LeagueRaceView(MemberView):
    @endpoint({200: RaceSerializer, 201: RaceSerializer}, body=RaceChoiceSerializer)
    def post(self, request: Request, id: UUID, body: dict[str, Any]) -> Reply:
        """Join a lobby that the league is using, or else open one and tell its members."""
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
                enqueue(tell_of_race, str(id), player.pk, f"/race/{lobby.code}", opened_at)
        # After the commit, since a lobby's lock comes before a league's.
        return Reply(status, snapshots.current(seats.join(player, lobby.pk), player))


def _in_use(player: Player) -> QuerySet[Lobby]:
    """Lobbies where someone was lately seen, unless its race is over or it removed the player."""
    now, own = timezone.now(), Seat.objects.filter(lobby=OuterRef("pk"))
    seen = own.filter(has_left=False, seen_at__gt=now - GATHERING)
    removed = own.filter(player=player, was_removed=True)
    over = Race.objects.filter(lobby=OuterRef("pk"), number=OuterRef("number"), ends_at__lte=now)
    open_lobbies = Lobby.objects.filter(closes_at__gt=now).order_by("pk")
    return open_lobbies.filter(Exists(seen), ~Exists(removed), ~Exists(over))


def _with_room(player: Player, league_id: UUID) -> Lobby | None:
    """A lobby that has raced will do only while someone is there."""
    for lobby in _in_use(player).filter(league_id=league_id):
        taken = lobby.seats.filter(has_left=False).exclude(player=player).count()
        if taken < seats.MAX_PLAYERS and (seats.present(lobby) or not lobby.races.exists()):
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
