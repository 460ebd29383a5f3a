"""A few fixed responses to another member's game. There is no free text to moderate."""

from collections import defaultdict
from typing import Any, TypedDict
from uuid import UUID

from django.db import transaction
from django.db.models import Count, F, Q

from accounts.locks import lock_player
from accounts.models import Player
from config.base.errors import Refusal, not_found
from daily.leagues.events import announce
from daily.leagues.membership import hold_own_league, member_named
from daily.models import Board, League, Reaction


class Reactions(TypedDict):
    kind: str
    count: int
    mine: bool
    givers: list[str]


@transaction.atomic
def react(player: Player, league_id: UUID, board: Board, username: str, kind: str | None) -> None:
    """Each member has one reaction to a game, so this replaces theirs. None takes it back."""
    lock_player(player.pk)
    league = hold_own_league(player, league_id)
    receiver = member_named(league, username)
    if receiver.player == player:
        raise Refusal("own_result", "React to the others' games, not to your own.")
    if not board.entries.filter(player=receiver.player).exists():
        raise not_found("That member has not played this board.")
    which: dict[str, Any] = {
        "giver": league.members.get(player=player),
        "receiver": receiver,
        "board": board,
    }
    if kind:
        Reaction.objects.update_or_create(defaults={"kind": kind}, **which)
    else:
        Reaction.objects.filter(**which).delete()
    announce(league_id)


def reactions_on(
    league: League, boards: list[Board], viewer: Player
) -> defaultdict[tuple[int, int], list[Reactions]]:
    """By the receiver's and the board's id. Only the viewer's own games have givers named."""
    given = Reaction.objects.filter(
        receiver__league=league, board__in=boards, giver__player__user__is_active=True
    )
    givers = defaultdict(list)
    to_viewer = given.filter(receiver__player=viewer).order_by("pk")
    for board, kind, name in to_viewer.values_list(
        "board", "kind", "giver__player__user__username"
    ):
        givers[viewer.pk, board, kind].append(name)
    found = defaultdict(list)
    kinds = given.values_list("receiver__player", "board", "kind").order_by("kind")
    for player, board, kind, count, own in kinds.annotate(
        count=Count("pk"), own=Count("pk", filter=Q(giver__player=viewer))
    ):
        named = givers[player, board, kind]
        found[player, board].append(Reactions(kind=kind, count=count, mine=own > 0, givers=named))
    return found


def given_by(player: Player) -> list[Any]:
    """For the player's download."""
    given = Reaction.objects.filter(giver__player=player).order_by("pk")
    return list(
        given.values(
            "kind",
            league=F("giver__league__name"),
            to=F("receiver__player__user__username"),
            date=F("board__date"),
            variant=F("board__variant"),
        )
    )
