"""Who is in a lobby, and who is its host."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.db.models.signals import pre_save
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import Player, User
from accounts.players import lock_player, lock_players
from accounts.signals import guest_joined, player_leaving
from config.base.errors import ApiError, not_found
from games.races import results
from games.races.events import publish_change
from games.races.guest_names import guest_name
from games.races.models import Lobby, Racer, Seat, lock_lobby, require_open

MIN_PLAYERS = 2
MAX_PLAYERS = 10
# Bounds what one lobby can make every reader load, however many come and go.
MAX_SEATS = 100
# A burst of reads then costs one write.
NOTE_SEEN_EVERY = timedelta(seconds=5)


def with_names(seats: QuerySet[Seat]) -> QuerySet[Seat]:
    """Longest-waiting first."""
    named = seats.select_related("player__user").prefetch_related("recording__player__user")
    return named.order_by("joined_at", "pk")


def present(lobby: Lobby) -> list[Seat]:
    """Those who have neither left nor are away."""
    return [seat for seat in with_names(lobby.seats.filter(has_left=False)) if not seat.is_away]


def host_of(seats: Sequence[Seat]) -> Seat | None:
    """The person who has waited longest, skipping those who are away unless all are."""
    people = [seat for seat in seats if seat.player_id and not seat.has_left]
    return min(people, key=lambda seat: seat.is_away, default=None)


def note_seen(lobby: Lobby, seat: Seat) -> None:
    was_away, now = seat.is_away, timezone.now()
    if was_away or now - seat.seen_at >= NOTE_SEEN_EVERY:
        seat.seen_at, seat.left_page = now, False
        Seat.objects.filter(pk=seat.pk).update(seen_at=now, left_page=False)
    if was_away:
        publish_change(lobby)


def note_following(player_id: int, code: str) -> None:
    """A page that has left may still hold a stream, so this does not undo `note_away`."""
    seats = Seat.objects.filter(lobby__code=code, player_id=player_id, has_left=False)
    seats.filter(left_page=False).update(seen_at=timezone.now())


def note_away(lobby: Lobby, player: Player) -> None:
    if lobby.seats.filter(player=player, has_left=False, left_page=False).update(left_page=True):
        publish_change(lobby)


def own_seat(lobby: Lobby, player: Player) -> Seat:
    """The player's seat, marked as seen now."""
    seat = lobby.seats.filter(player=player, has_left=False).first()
    if seat is None:
        raise ApiError("not_in_race", gettext("Join this race first."), 403)
    note_seen(lobby, seat)
    return seat


def require_host(lobby: Lobby, player: Player) -> None:
    if own_seat(lobby, player) != host_of(present(lobby)):
        raise ApiError("not_host", gettext("Only the host can do this."), 403)


@transaction.atomic
def join(player: Player, lobby_id: int) -> Lobby:
    user = lock_player(player.pk).user
    if user and not user.is_active:
        # The ban came while this request was on its way.
        raise ApiError("not_authenticated", gettext("Your login has ended."), 401)
    lobby = lock_lobby(lobby_id)
    require_open(lobby)
    seats = list(lobby.seats.all())
    own = [seat for seat in seats if seat.player_id == player.pk]
    if any(not seat.has_left for seat in own):
        return lobby
    if any(seat.was_removed for seat in own):
        raise ApiError("removed", gettext("The host has removed you from this race."), 403)
    if sum(not seat.has_left for seat in seats) >= MAX_PLAYERS:
        raise ApiError(
            "race_full",
            gettext("This race is full: it has %(limit)s players.") % {"limit": MAX_PLAYERS},
            409,
        )
    if not own and len(seats) >= MAX_SEATS:
        raise ApiError(
            "race_full",
            gettext("%(limit)s players have used this link. Make a new one.")
            % {"limit": MAX_SEATS},
            409,
        )
    name = guest_name(player.pk, {seat.guest_name for seat in seats})
    seat = own[0] if own else Seat(lobby=lobby, player=player, guest_name=name)
    seat.has_left = seat.left_page = False
    seat.joined_at = seat.seen_at = timezone.now()
    seat.save()
    publish_change(lobby)
    return lobby


@transaction.atomic
def leave(player: Player, lobby_id: int) -> Lobby:
    lock_player(player.pk)
    lobby = lock_lobby(lobby_id)
    for seat in lobby.seats.filter(player=player, has_left=False):
        _vacate(lobby, seat)
    return lobby


@transaction.atomic
def remove(host: Player, lobby_id: int, seat_id: int) -> Lobby:
    lobby = lock_lobby(lobby_id)
    require_host(lobby, host)
    seat = next((seat for seat in lobby.seats.all() if seat.pk == seat_id and seat.is_person), None)
    if seat is None:
        raise not_found(gettext("This race has no such player."))
    if seat.player_id == host.pk:
        raise ApiError(
            "cannot_remove_self", gettext("You cannot remove yourself. Leave the race instead.")
        )
    results.settle(lobby, timezone.now())
    if _is_racing(seat):
        raise ApiError("race_on", gettext("A player cannot be removed while they are racing."), 409)
    seat.was_removed = True
    _vacate(lobby, seat)
    return lobby


@transaction.atomic
def leave_all(player_id: int, league_id: UUID | None = None) -> None:
    """Leave every open lobby, or those of one league."""
    lock_players(Q(pk=player_id))
    seats = Seat.objects.filter(
        player_id=player_id, has_left=False, lobby__closes_at__gt=timezone.now()
    )
    if league_id:
        seats = seats.filter(lobby__league_id=league_id)
    for seat in seats.order_by("lobby_id"):
        _vacate(lock_lobby(seat.lobby_id), seat)


@receiver(guest_joined)
def keep_guest_seats(guest_id: int, player: Player, **_: Any) -> None:
    """A guest has logged in. Where the account has a seat too, the one that is racing stays."""
    seats = Seat.objects.filter(player_id=guest_id)
    for lobby_id in seats.order_by("lobby_id").values_list("lobby_id", flat=True).distinct():
        lobby = lock_lobby(lobby_id)
        both = list(lobby.seats.filter(player_id__in=[guest_id, player.pk], has_left=False))
        both.sort(key=lambda seat: (_is_racing(seat), seat.player_id == player.pk))
        for seat in both[:-1]:
            _vacate(lobby, seat)
        seats.filter(lobby=lobby).update(player=player)
        publish_change(lobby)


def _is_racing(seat: Seat) -> bool:
    return seat.racers.filter(status=Racer.Status.RACING).exists()


def _vacate(lobby: Lobby, seat: Seat) -> None:
    now = timezone.now()
    if race := results.settle(lobby, now):
        for racer in race.racers.filter(seat=seat, status=Racer.Status.RACING):
            results.record_forfeit(race, racer, now)
    seat.has_left = True
    seat.save(update_fields=["has_left", "was_removed"])
    if not lobby.is_closed and not lobby.seats.filter(has_left=False).exclude(player=None).exists():
        lobby.closes_at = now
        lobby.save(update_fields=["closes_at"])
    publish_change(lobby)


@receiver(player_leaving)
def leave_lobbies(player: Player, **_: Any) -> None:
    leave_all(player.pk)


@receiver(pre_save, sender=User)
def leave_lobbies_at_ban(
    instance: User, raw: bool, update_fields: frozenset[str] | None, **_: Any
) -> None:
    """Before the save, since the rankings follow after it, and a lobby's lock comes first."""
    is_saved = update_fields is None or "is_active" in update_fields
    if instance.pk and not raw and is_saved and not instance.is_active:
        leave_all(instance.player.pk)
