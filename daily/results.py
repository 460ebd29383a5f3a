"""Judges entries, and keeps leaderboards and standings in step with every change to one."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from uuid import UUID

from django.db import transaction

from accounts.locks import lock_player
from daily import announcing
from daily.locks import RESULTS
from daily.models import Board, Entry, Standing
from daily.rankings import leaderboard, standings, tallies
from games.models import Game

State = Entry.State
DOUBTED = (State.HELD, State.DISQUALIFIED)
CHANGING_FIELDS = (
    *("finished_at", "elapsed_ms", "moves", "undos", "breaks", "assisted"),
    *("late", "revealed", "resigned", "too_fast", "approved", "disqualified_for"),
    *("reached", "state", "points", "listed"),
)


@contextmanager
def revising(player_id: int, game_id: UUID | None = None) -> Iterator[list[Entry]]:
    """Lend out a player's entries, or that of one game, to be changed. Then judge and save them."""
    with transaction.atomic():
        entries = _hold_entries(player_id, game_id)
        originals = [copy(entry) for entry in entries]
        yield entries
        for before, entry in zip(originals, entries, strict=True):
            entry.state = _judge(entry)
            if entry.state != State.RANKED:
                entry.points = 0
            elif (before.state, before.elapsed_ms) != (entry.state, entry.elapsed_ms):
                entry.points = standings.points_for(entry.elapsed_ms)
            entry.listed = entry.player.listed
        changes = [pair for pair in zip(originals, entries, strict=True) if _differ(*pair)]
        _save([before for before, _ in changes], [after for _, after in changes])
        announcing.entries_changed(player_id, [after for _, after in changes])


def judge_again(player_id: int) -> None:
    """After a player is banned or let back, or leaves or joins the public boards."""
    with revising(player_id):
        pass


def withdraw_player(player_id: int) -> None:
    """In the transaction that deletes the player, and with them their entries and standings."""
    entries = _hold_entries(player_id)
    own_standings = Standing.objects.filter(player_id=player_id)
    tallies.shift(_bands_of(entries) + standings.bands_of(own_standings), [])
    announcing.entries_changed(player_id, entries)


def unrank_board(board: Board) -> None:
    """In the transaction that voids it."""
    RESULTS.take_alone()
    standings.subtract_board(board)
    counting = board.entries.filter(state__in=[*leaderboard.LISTED_STATES, State.HELD])
    counting.update(state=State.UNRANKED, points=0)
    for state in leaderboard.LISTED_STATES:
        tallies.replace(leaderboard.ladder_name(board, state), {})
    announcing.board_changed(board)


def _hold_entries(player_id: int, game_id: UUID | None = None) -> list[Entry]:
    lock_player(player_id)
    RESULTS.share()
    entries = Entry.objects.select_related("board", "player__user").filter(player_id=player_id)
    return list(entries.filter(game_id=game_id) if game_id else entries)


def _judge(entry: Entry) -> State:
    user = entry.player.user
    if entry.disqualified_for or (user and not user.is_active):
        return State.DISQUALIFIED
    if entry.finished_at is None and not entry.resigned:
        return State.PLAYING
    if entry.resigned or entry.late or entry.revealed or entry.board.voided:
        return State.UNRANKED
    if entry.assisted:
        return State.ASSISTED
    if entry.too_fast and not entry.approved:
        return State.HELD
    return State.RANKED


def _differ(before: Entry, after: Entry) -> bool:
    return any(getattr(before, field) != getattr(after, field) for field in CHANGING_FIELDS)


def _save(before: list[Entry], after: list[Entry]) -> None:
    # An upsert, because bulk_update builds a CASE for every field of every row.
    Entry.objects.bulk_create(
        after, update_conflicts=True, unique_fields=["pk"], update_fields=CHANGING_FIELDS
    )
    _tell_games(before, after)
    left, arrived = standings.follow(before, after)
    tallies.shift(left + _bands_of(before), arrived + _bands_of(after))


def _tell_games(before: list[Entry], after: list[Entry]) -> None:
    """A win that is in doubt is nobody's best time."""
    was_doubted, is_doubted = (
        {entry.game_id for entry in entries if entry.state in DOUBTED}
        for entries in (before, after)
    )
    for game_ids, counts in ((was_doubted - is_doubted, True), (is_doubted - was_doubted, False)):
        if game_ids:
            Game.objects.filter(pk__in=game_ids).update(time_counts=counts)


def _bands_of(entries: list[Entry]) -> list[tallies.Band]:
    return [band for entry in entries for band in leaderboard.bands_of(entry)]
