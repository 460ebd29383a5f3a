"""What a player is told about their own entry on a board."""

from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers

from accounts.models import Player
from daily.models import Entry
from daily.rankings.ladder import Ladder
from daily.rankings.leaderboard import percentile
from games.api.game_json import BoardNameSerializer


class EntrySerializer(BoardNameSerializer):
    game = serializers.UUIDField()
    state = serializers.ChoiceField(Entry.State.values)
    won = serializers.BooleanField()
    late = serializers.BooleanField(help_text="Begun after the day, or won after the board closed.")
    elapsed_ms = serializers.IntegerField(allow_null=True, help_text="Null until it is won.")
    moves = serializers.IntegerField(allow_null=True)
    undos = serializers.IntegerField(allow_null=True)
    paused = serializers.BooleanField(help_text="On a break or, after the close, paused.")
    breaks = serializers.IntegerField()
    furthest = serializers.IntegerField(help_text="How far the game got at best, 0 to 100.")
    skill = serializers.IntegerField(allow_null=True, help_text="As the game's.")
    points = serializers.IntegerField()
    reason = serializers.CharField(
        allow_null=True, help_text="A sentence on why it does not, or will not, rank."
    )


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


def entry_json(entry: Entry) -> dict[str, Any]:
    won = entry.finished_at is not None
    return {
        "date": entry.board.date,
        "variant": entry.board.variant,
        "game": entry.game_id,
        "state": entry.state,
        "won": won,
        "late": entry.late,
        "elapsed_ms": entry.elapsed_ms if won else None,
        "moves": entry.moves if won else None,
        "undos": entry.undos if won else None,
        "paused": entry.game.paused,
        "breaks": entry.game.breaks,
        "furthest": entry.game.furthest,
        "skill": entry.game.skill,
        "points": entry.points,
        "reason": _reason(entry),
    }


def placed_entry_json(entry: Entry, ladder: Ladder | None) -> dict[str, Any]:
    place: dict[str, int | None] = {"rank": None, "percentile": None}
    if ladder and entry.state == Entry.State.RANKED:
        rank = ladder.rank_of(entry)
        place = {"rank": rank, "percentile": percentile(ladder, entry, rank)}
    return {**entry_json(entry), **place, "listed": entry.listed}


def _reason(entry: Entry) -> str | None:
    if entry.disqualified_for:
        return f"Staff disqualified this game: {entry.disqualified_for}"
    if entry.resigned:
        return "You resigned this game."
    if entry.board.voided:
        return "This board was voided, so it has no ranking. It breaks nobody's streak."
    if entry.late or (entry.finished_at is None and entry.board.is_closed):
        return "Only a game begun on the board's day and won before it closes is ranked."
    if entry.revealed:
        return "You looked at this deal as a member of staff, so your game is unranked."
    if entry.state == Entry.State.ASSISTED:
        return "You had help from the solver, so this win is listed apart."
    if entry.state == Entry.State.HELD:
        return "This win was unusually fast, so staff will review it. It counts for your streak."
    return None
