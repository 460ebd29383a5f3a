"""The words of each kind of reminder."""

from dataclasses import dataclass
from datetime import date
from functools import cache
from itertools import islice

from accounts.models import Player
from config.base.text import isolate
from daily import days
from daily.boards.store import daily_variants
from daily.leagues import tables
from daily.leagues.models import Membership
from daily.leagues.tables import Place
from daily.models import Board, Entry
from daily.profiles.streaks import streak_of
from daily.reminders import queue
from daily.reminders.models import Reminder

# A notification has room for little.
LEAGUES_NAMED = 3


@dataclass(frozen=True)
class Message:
    title: str
    body: str
    path: str


class Writer:
    """Writes one batch, whose reminders share what it looks up."""

    def __init__(self) -> None:
        self._places = cache(tables.places)
        self._leading_board = cache(_leading_board)
        self._present = days.Present()

    def write(self, reminder: Reminder, player: Player) -> Message | None:
        """None if there is no longer anything true to say."""
        match reminder.kind:
            case Reminder.Kind.BOARD:
                return self._board(reminder, player)
            case Reminder.Kind.BEATEN:
                return _beaten(reminder, player)
            case Reminder.Kind.RACE:
                return _race(reminder, player)
            case _:
                return self._week(reminder, player)

    def _board(self, reminder: Reminder, player: Player) -> Message | None:
        today = self._present.day_of(player).date
        board = self._leading_board(today) if str(today) == reminder.occasion else None
        if board is None:
            return None
        if player.entries.filter(board__date=board.date).exists():
            return None
        streak, name = streak_of(player, today), board.get_variant_display()
        if streak.current and not streak.won_today and not streak.rescue:
            title = f"Your {streak.current}-day streak may end today"
            body = f"Win today's {name} board to make it {streak.current + 1} days."
        else:
            title, body = (
                "You have not played today's board",
                f"One deal of {name}, the same for everyone.",
            )
        return Message(title, body, _path(board))

    def _week(self, reminder: Reminder, player: Player) -> Message | None:
        week = tables.Week.around(date.fromisoformat(reminder.occasion))
        memberships = player.memberships.filter(joined_at__lt=week.ends_at).order_by("pk")
        leagues = (each.league for each in memberships.select_related("league"))
        scored = list(islice((each for each in leagues if self._places(each, week)), LEAGUES_NAMED))
        if not scored:
            return None
        lines = [f"{each}: {_outcome(self._places(each, week), player)}" for each in scored]
        path = f"/leagues/{scored[0].pk}?week={week.first_day}"
        return Message("Last week's league result", "\n".join(lines), path)


def _leading_board(day: date) -> Board | None:
    boards = {each.variant: each for each in Board.objects.filter(date=day, voided=False)}
    return next((boards[variant] for variant in daily_variants() if variant in boards), None)


def _outcome(places: dict[int, Place], player: Player) -> str:
    own = places.get(player.pk)
    champions = [isolate(place["username"]) for place in places.values() if place["rank"] == 1]
    is_shared = len(champions) > 1
    if own and own["rank"] == 1:
        return f"you {'shared first place' if is_shared else 'won'} with {own['points']:,} points."
    result = f"{len(champions)} shared first place" if is_shared else f"{champions[0]} won"
    return f"{result}, and you were #{own['rank']}." if own else f"{result}."


def _beaten(reminder: Reminder, player: Player) -> Message | None:
    ranked = Entry.objects.filter(state=Entry.State.RANKED).select_related("board", "player__user")
    win = ranked.filter(pk=reminder.about["entry"]).first()
    own = win and ranked.filter(board=win.board, player=player).first()
    if (
        not win
        or not own
        or not queue.subscribed_mates(win.player_id).filter(pk=player.pk).exists()
    ):
        return None
    name = win.board.get_variant_display()
    body = f"They won {name} in {_clock(win.elapsed_ms)}. Your time is {_clock(own.elapsed_ms)}."
    return Message(f"{win.player} was faster than you", body, f"{_path(win.board)}/leaderboard")


def _race(reminder: Reminder, player: Player) -> Message | None:
    about = reminder.about
    hosts = Membership.objects.filter(league_id=about["league"], player_id=about["host"])
    host = hosts.filter(league__members__player=player).select_related("league").first()
    if host is None:
        return None
    return Message(f"{host.player} opened a race", f"The race is for {host.league}.", about["path"])


def _path(board: Board) -> str:
    return f"/daily/{board.date}/{board.variant}"


def _clock(milliseconds: int) -> str:
    minutes, seconds = divmod(milliseconds // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
