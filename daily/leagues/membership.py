"""Who is in a league, and who runs it."""

from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import receiver
from django.utils.translation import gettext

from accounts.models import Player
from accounts.names import can_be_looked_up
from accounts.players import lock_player
from accounts.signals import invitation_shown
from accounts.words.models import check_words
from config.base.errors import ApiError, not_found
from config.base.live import end_streams
from daily.events import announce
from daily.leagues.models import League, Membership, new_invite_code
from daily.leagues.seasons.closing import close_due

Role = Membership.Role
MAX_MEMBERS = 200
MAX_LEAGUES = 20


def members_of(league: League) -> QuerySet[Membership]:
    """Oldest first. Banned players are left out."""
    members = league.members.filter(player__user__is_active=True)
    return members.select_related("player__user").order_by("pk")


def names_in(league: League) -> dict[int, str]:
    """The members' names by player's id, oldest first."""
    return dict(members_of(league).values_list("player_id", "player__user__username"))


def roles_in(league: League) -> dict[int, Role]:
    """The members' roles by player's id, oldest first."""
    return acting_roles(dict(members_of(league).values_list("player_id", "role")))


def owner_of(league: League) -> Player | None:
    """None if every member is banned."""
    owner = members_of(league).order_by("-role", "pk").first()
    return owner.player if owner else None


def acting_roles(stored: dict[int, int]) -> dict[int, Role]:
    """The oldest member with the highest stored role is the owner, whatever that role is."""
    owner = max(stored, key=stored.__getitem__, default=None)
    return {
        player: Role.OWNER if player == owner else Role(min(role, Role.ORGANISER))
        for player, role in stored.items()
    }


def member_named(league: League, username: str) -> Membership:
    named = members_of(league).filter(player__user__username=username)
    member = named.first() if can_be_looked_up(username) else None
    if member is None:
        raise not_found(gettext("The league has no member of this name."))
    return member


def own_league(player: Player, league_id: UUID) -> League:
    league = League.objects.filter(pk=league_id, members__player=player).first()
    if league is None:
        raise no_such_league()
    return league


def lock_own_league(player: Player, league_id: UUID) -> League:
    """Locked, so nobody joins or leaves it until the transaction ends."""
    _lock(league_id)
    return own_league(player, league_id)


def no_such_league() -> ApiError:
    return not_found(gettext("This league does not exist, or you are not a member."))


def invited_to(code: str) -> League:
    league = League.objects.filter(invite_code=code).first() if code.isalnum() else None
    if league is None:
        raise not_found(gettext("This invitation is no longer valid. Ask for a new link."))
    return league


def share_a_league(player: Player, other: Player) -> bool:
    return player.memberships.filter(league__members__player=other).exists()


@transaction.atomic
def create(player: Player, name: str, **fields: Any) -> League:
    require_allowed_name(name)
    lock_player(player.pk)
    league = League.objects.create(name=name, **fields)
    _admit(player, league)
    return league


@transaction.atomic
def join(player: Player, code: str) -> League:
    lock_player(player.pk)
    _lock(invited_to(code).pk)
    # Read again: the link may have been renewed before the lock was taken.
    league = invited_to(code)
    if not league.members.filter(player=player).exists():
        _admit(player, league)
    return league


@transaction.atomic
def leave(player: Player, league_id: UUID) -> None:
    lock_player(player.pk)
    _remove(player, lock_own_league(player, league_id).pk)


def replace_invite(league_id: UUID) -> None:
    """Whoever knew the old link can no longer join the league with it, or the site."""
    League.objects.filter(pk=league_id).update(invite_code=new_invite_code())
    announce(league_id)


def replace_invites_known_to(player: Player) -> None:
    for league_id in player.memberships.order_by("league_id").values_list("league_id", flat=True):
        replace_invite(league_id)


def leave_all(player: Player) -> None:
    for league_id in player.memberships.order_by("league_id").values_list("league_id", flat=True):
        _lock(league_id)
        _remove(player, league_id)


@transaction.atomic
def change(organiser: Player, league_id: UUID, **fields: Any) -> League:
    """No points are stored for a league, so a new `scoring` or `variant` rescores it at once."""
    league = lock_as_organiser(organiser, league_id)
    close_due(league_id)
    if fields.get("name", league.name) != league.name:
        require_allowed_name(fields["name"])
    for name, value in fields.items():
        setattr(league, name, value)
    league.save(update_fields=fields)
    announce(league_id)
    return league


def renew_invite(organiser: Player, league_id: UUID) -> League:
    return change(organiser, league_id, invite_code=new_invite_code())


@transaction.atomic
def remove_member(organiser: Player, league_id: UUID, username: str) -> League:
    """The invitation is renewed too, so that they cannot rejoin with the old link."""
    league = renew_invite(organiser, league_id)
    member = member_named(league, username)
    if member.player == organiser:
        raise ApiError(
            "cannot_remove_self", gettext("You cannot remove yourself. Leave the league instead.")
        )
    if roles_in(league).get(member.player_id) == Role.OWNER:
        raise ApiError("cannot_remove_owner", gettext("Nobody can remove the league's owner."), 403)
    _remove(member.player, league_id)
    return league


@transaction.atomic
def set_role(owner: Player, league_id: UUID, username: str, role: Role) -> League:
    """An owner who hands the league over becomes an organiser."""
    league = _lock_as_owner(owner, league_id)
    member = member_named(league, username)
    if member.player == owner and role != Role.OWNER:
        raise ApiError(
            "owner_needed", gettext("To stop being the owner, make another member the owner.")
        )
    # The owner may hold the league only by age, or in place of one who is banned.
    league.members.filter(role=Role.OWNER).update(role=Role.MEMBER)
    own_role = Role.ORGANISER if role == Role.OWNER else Role.OWNER
    league.members.filter(player=owner).update(role=own_role)
    league.members.filter(pk=member.pk).update(role=role)
    announce(league_id)
    return league


@transaction.atomic
def delete(owner: Player, league_id: UUID) -> None:
    disband(_lock_as_owner(owner, league_id))


def disband(league: League) -> None:
    """Delete a league. The caller holds its lock."""
    league_id = league.pk
    members = list(league.members.values_list("player_id", flat=True))
    league.delete()
    announce(league_id)
    for player_id in members:
        end_streams(player_id)


def require_allowed_name(name: str) -> None:
    try:
        check_words(name)
    except ValidationError as error:
        raise ApiError("invalid_name", error.messages[0]) from None


def _admit(player: Player, league: League) -> None:
    if player.memberships.count() >= MAX_LEAGUES:
        raise ApiError(
            "too_many_leagues",
            gettext("You can be in %(limit)s leagues at most.") % {"limit": MAX_LEAGUES},
            409,
        )
    if members_of(league).count() >= MAX_MEMBERS:
        raise ApiError(
            "league_full",
            gettext("A league can have %(limit)s members at most.") % {"limit": MAX_MEMBERS},
            409,
        )
    close_due(league.pk)
    Membership.objects.create(league=league, player=player)
    announce(league.pk)


def _remove(player: Player, league_id: UUID) -> None:
    close_due(league_id)
    Membership.objects.filter(league_id=league_id, player=player).delete()
    League.objects.filter(pk=league_id, members=None).delete()
    announce(league_id)
    end_streams(player.pk)


def lock_as_organiser(player: Player, league_id: UUID) -> League:
    """For what the owner and organisers may do."""
    league = lock_own_league(player, league_id)
    if roles_in(league).get(player.pk, Role.MEMBER) == Role.MEMBER:
        raise ApiError(
            "not_owner", gettext("Only the league's owner and organisers can do this."), 403
        )
    return league


def _lock_as_owner(player: Player, league_id: UUID) -> League:
    league = lock_own_league(player, league_id)
    if roles_in(league).get(player.pk) != Role.OWNER:
        raise ApiError("not_owner", gettext("Only the league's owner can do this."), 403)
    return league


def _lock(league_id: UUID) -> None:
    League.objects.select_for_update().filter(pk=league_id).first()


@receiver(invitation_shown)
def invites_to_a_league(code: str, **_: Any) -> bool:
    """Whether a code allows a sign-up. Not if all members are banned: they could reuse it."""
    league = League.objects.filter(invite_code=code).first()
    return league is not None and 0 < members_of(league).count() < MAX_MEMBERS
