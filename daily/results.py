"""Judges entries, and keeps leaderboards and standings in step with every change to one."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from uuid import UUID

from django.db import transaction

from accounts.models import Player
from accounts.players import lock_player
from config.base.sql import Columns, first_row
from daily import events
from daily.leagues.closed_days import note_correction
from daily.models import RESULTS, Board, Entry
from daily.rankings import history, leaderboard, standings, tallies
from games.models import Game

State = Entry.State
Results = Sequence[Entry | history.Result]
DOUBTED = (State.HELD, State.DISQUALIFIED)
CHANGING_FIELDS = (
    *("finished_at", "elapsed_ms", "moves", "undos", "breaks", "assisted"),
    *("late", "revealed", "resigned", "too_fast", "approved", "disqualified_for"),
    *("reached", "state", "points", "listed"),
)

# A crowd wins together, and the ORM took a seventh of a win's CPU to build this.
ENTRY, BOARD = Columns(Entry), Columns(Board)
READ_ENTRY = f"""
    SELECT {ENTRY.sql}, {BOARD.sql}, NOT is_active FROM daily_entry
    JOIN daily_board ON daily_board.id = board_id
    JOIN accounts_player ON accounts_player.id = player_id
    LEFT JOIN accounts_user ON accounts_user.id = user_id
    WHERE game_id = %s AND player_id = %s"""


@contextmanager
def revising(player_id: int, game_id: UUID) -> Iterator[list[Entry]]:
    """Yield a game's entry, if it has one, for changes. Then set its state and save it."""
    with transaction.atomic():
        player = _lock_results(player_id)
        row = first_row(READ_ENTRY, game_id.hex, player_id)
        if row is None:
            yield []
            return
        entry = ENTRY.build(row)
        entry.board, entry.player = BOARD.build(row, ENTRY), player
        before = copy(entry)
        yield [entry]
        entry.state = _judge(entry, is_banned=bool(row[-1]))
        if entry.state != State.RANKED:
            entry.points = 0
        elif (before.state, before.elapsed_ms) != (entry.state, entry.elapsed_ms):
            entry.points = standings.points_for(entry.elapsed_ms)
        entry.listed = player.listed
        if _differ(before, entry):
            entry.save(update_fields=CHANGING_FIELDS)
            _update_totals(player, [before], [entry])
            has_ended = before.state == State.PLAYING and entry.state != State.DISQUALIFIED
            events.entry_changed(entry, from_play=has_ended)
            ended_late = (before.state, entry.state) == (State.PLAYING, State.UNRANKED)
            if entry.board.is_closed and not ended_late:
                note_correction(player.pk)


@transaction.atomic
def follow_ban(player_id: int) -> None:
    """Judge a player's entries again, after they may have been banned or unbanned."""
    player = _lock_results(player_id)
    is_banned = _is_banned(player)
    if is_banned:
        before = history.read(player.entries.exclude(state=State.DISQUALIFIED))
    else:
        before = history.read(player.entries.filter(state=State.DISQUALIFIED, disqualified_for=""))
    if not before:
        return
    after, alike = [], defaultdict(list)
    for result in before:
        state = _judge(result, is_banned)
        points = standings.points_for(result.elapsed_ms) if state == State.RANKED else 0
        after.append(result._replace(state=state, points=points))
        alike[state, points].append(result.pk)
    for (state, points), ids in alike.items():
        Entry.objects.filter(pk__in=ids).update(state=state, points=points)
    _update_totals(player, before, after)
    note_correction(player.pk)


@transaction.atomic
def follow_listing(player_id: int) -> None:
    """After a player leaves or joins the public boards, which changes no state and no points."""
    player = _lock_results(player_id)
    entries = player.entries.exclude(listed=player.listed)
    own_standings = player.standings.exclude(listed=player.listed)
    bands = leaderboard.bands_if_listed(entries) + standings.bands_if_listed(own_standings)
    entries.update(listed=player.listed)
    own_standings.update(listed=player.listed)
    tallies.shift([] if player.listed else bands, bands if player.listed else [])
    events.history_changed(player_id)


def withdraw_player(player_id: int) -> None:
    """In the transaction that deletes the player, and with them their entries and standings."""
    player = _lock_results(player_id)
    bands = standings.bands_if_listed(player.standings.filter(listed=True))
    tallies.shift(_bands_of(history.read(player.entries.all())) + bands, [])
    events.history_changed(player_id)


def unrank_board(board: Board) -> None:
    """In the transaction that voids it."""
    RESULTS.take_alone()
    standings.subtract_board(board)
    counting = board.entries.filter(state__in=[*leaderboard.LISTED_STATES, State.HELD])
    counting.update(state=State.UNRANKED, points=0)
    for state in leaderboard.LISTED_STATES:
        tallies.replace(leaderboard.ranking_name(board, state), {})
    events.board_changed(board)


def _lock_results(player_id: int) -> Player:
    player = lock_player(player_id)
    RESULTS.share()
    return player


def _is_banned(player: Player) -> bool:
    return player.user is not None and not player.user.is_active


def _judge(entry: Entry | history.Result, is_banned: bool) -> State:
    if entry.disqualified_for or is_banned:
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


def _update_totals(player: Player, before: Results, after: Results) -> None:
    _update_time_counts(before, after)
    left, arrived = standings.follow(player, before, after)
    tallies.shift(left + _bands_of(before), arrived + _bands_of(after))


def _update_time_counts(before: Results, after: Results) -> None:
    """A held or disqualified win does not count as its player's best time."""
    was_doubted, is_doubted = (
        {entry.game_id for entry in entries if entry.state in DOUBTED}
        for entries in (before, after)
    )
    for game_ids, counts in ((was_doubted - is_doubted, True), (is_doubted - was_doubted, False)):
        if game_ids:
            Game.objects.filter(pk__in=game_ids).update(time_counts=counts)


def _bands_of(entries: Results) -> list[tallies.Band]:
    return [band for entry in entries for band in leaderboard.bands_of(entry)]
