"""What members see of each other's games on a day, and their reactions to them."""

from collections import defaultdict
from datetime import date, timedelta
from functools import cache
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Case, Count, F, Q, QuerySet, When
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import Player
from accounts.names import can_be_looked_up
from accounts.players import lock_player
from config.base.errors import ApiError, not_found
from daily.boards.progress import REACHED
from daily.days import OwnDays
from daily.events import announce
from daily.leagues import scoring
from daily.leagues.membership import lock_own_league, member_named, members_of
from daily.leagues.models import League, Membership, Reaction
from daily.models import Board, Entry
from daily.rankings.leaderboard import BY_TIME
from games.models import Game

ABSENT = "absent"
NO_WIN = {"won": False, "elapsed_ms": None, "moves": None, "skill": None}
NO_GAME: dict[str, Any] = {
    **NO_WIN,
    "state": ABSENT,
    "how_far": 0,
    "points": 0,
    "breaks": 0,
    "on_break": False,
    "playing_now": False,
    "late": False,
    "reactions": [],
}
MOST_LISTED = 50
PLAYING_NOW = timedelta(minutes=5)
# What a player's day depends on.
ZONE = ("time_zone", "kept_date", "kept_until", "visited_on")


def members_games(
    league: League, day: date, boards: list[Board], own: OwnDays
) -> list[dict[str, Any]]:
    """Each member's game on each of the boards, oldest member first. Late play is left out."""
    games, reactions = _games(league, boards), _reactions(league, boards, own.player)
    for key, game in games.items():
        game["reactions"] = reactions[key]
    members = members_of(league).values_list(
        "player_id", "player__user__username", "player__listed", *(f"player__{n}" for n in ZONE)
    )

    @cache
    def date_in(*zone: Any) -> date:
        return own.present.day_of(Player(**dict(zip(ZONE, zone, strict=True)))).date

    return [
        {
            "username": name,
            "has_profile": listed,
            "day_begun": day <= date_in(*zone),
            "day_over": day < date_in(*zone),
            "boards": {board.variant: games.get((player, board.pk), NO_GAME) for board in boards},
        }
        for player, name, listed, *zone in members
    ]


def _games(league: League, boards: list[Board]) -> dict[tuple[int, int], dict[str, Any]]:
    counted = {board.pk for board in boards if scoring.counts(league, board)}
    now = timezone.now()
    rows = scoring.entries_on(league, boards).values(
        *("player_id", "board_id", "state", "late", "resigned", "reached"),
        *("elapsed_ms", "moves"),
        earned=scoring.earned(league),
        how_far=REACHED,
        skill=F("game__skill"),
        breaks_taken=F("game__breaks"),
        # Compared here, since reading three times from each row cost more than the rest of it.
        is_timed=_truth(Q(state=Entry.State.PLAYING, game__limited_until__gt=now)),
        is_paused=_truth(Q(game__running_since=None)),
        has_acted=_truth(Q(game__acted_at__gt=now - PLAYING_NOW)),
        has_won=_truth(Q(finished_at__isnull=False, late=False)),
    )
    games = {}
    for row in rows:
        key, state = (row["player_id"], row["board_id"]), row["state"]
        if row["reached"] is None:
            games[key] = {**NO_GAME, "late": True}
            continue
        # Only after its deadline can a game be resigned, so until then it was in play.
        ended_late = state == Entry.State.UNRANKED and (row["late"] or row["resigned"])
        win = {"won": True, **{name: row[name] for name in ("elapsed_ms", "moves", "skill")}}
        games[key] = {
            **(win if row["has_won"] else NO_WIN),
            "state": Entry.State.PLAYING if ended_late else state,
            "how_far": row["how_far"],
            "points": row["earned"] if row["board_id"] in counted else 0,
            "breaks": row["breaks_taken"],
            "on_break": row["is_timed"] and row["is_paused"],
            "playing_now": row["is_timed"] and row["has_acted"] and not row["is_paused"],
            "late": row["late"],
        }
    return games


def _truth(condition: Q) -> Case:
    return Case(When(condition, then=True), default=False)


def _reactions(
    league: League, boards: list[Board], viewer: Player
) -> defaultdict[tuple[int, int], list[dict[str, Any]]]:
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
        found[player, board].append({"kind": kind, "count": count, "mine": own, "givers": named})
    return found


@transaction.atomic
def react(player: Player, league_id: UUID, board: Board, username: str, kind: str | None) -> None:
    """Each member has one reaction to a game, so this replaces theirs. None takes it back."""
    lock_player(player.pk)
    league = lock_own_league(player, league_id)
    receiver = member_named(league, username)
    if receiver.player == player:
        raise ApiError("own_result", gettext("React to the others' games, not to your own."))
    if not board.entries.filter(player=receiver.player, reached__isnull=False).exists():
        raise not_found(gettext("That member did not play this board on its day."))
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


def mates_entries(board: Board, player: Player) -> QuerySet[Entry]:
    """Ranked wins in their order, then other wins by time, then the rest by how far they got."""
    ranked_first = Case(When(state=Entry.State.RANKED, then=0), default=1)
    entries = _entries(board, player).order_by(ranked_first, "-game__furthest", *BY_TIME.fields)
    return entries[:MOST_LISTED]


def mates_game(board: Board, player: Player, username: str) -> Game:
    named = _entries(board, player).filter(player__user__username=username)
    entry = named.select_related("game__deal").first() if can_be_looked_up(username) else None
    if entry is None:
        raise not_found(gettext("Nobody of that name in your leagues has played this board."))
    return entry.game


def _entries(board: Board, player: Player) -> QuerySet[Entry]:
    mates = Membership.objects.filter(league__members__player=player).exclude(player=player)
    entries = board.entries.filter(player__in=mates.values("player_id"))
    return entries.exclude(state=Entry.State.DISQUALIFIED)
