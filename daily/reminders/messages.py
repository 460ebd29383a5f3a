"""The words of each kind of reminder."""

from dataclasses import dataclass
from datetime import date
from functools import cache
from itertools import islice

from django.utils.translation import gettext, ngettext

from accounts.models import Player
from config.base.languages import number
from config.base.text import duration, isolate
from daily import days
from daily.boards.store import daily_variants
from daily.leagues import tables
from daily.leagues.models import Membership
from daily.leagues.tables import Place
from daily.models import Board, Entry
from daily.profiles.streaks import streak_of
from daily.reminders import queue
from daily.reminders.models import Reminder
from games.models import game_name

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
        streak, name = streak_of(player, today), game_name(board.variant)
        if streak.current and not streak.won_today and not streak.rescue:
            title = ngettext(
                "Your %(count)s-day streak may end today",
                "Your %(count)s-day streak may end today",
                streak.current,
            ) % {"count": streak.current}
            body = ngettext(
                "Win today's %(game)s board to make it %(count)s day.",
                "Win today's %(game)s board to make it %(count)s days.",
                streak.current + 1,
            ) % {"game": name, "count": streak.current + 1}
        else:
            title = gettext("You have not played today's board")
            body = gettext("One deal of %(game)s, the same for everyone.") % {"game": name}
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
        return Message(gettext("Last week's league result"), "\n".join(lines), path)


def _leading_board(day: date) -> Board | None:
    boards = {each.variant: each for each in Board.objects.filter(date=day, voided=False)}
    return next((boards[variant] for variant in daily_variants() if variant in boards), None)


def _outcome(places: dict[int, Place], player: Player) -> str:
    own = places.get(player.pk)
    champions = [isolate(place["username"]) for place in places.values() if place["rank"] == 1]
    if own and own["rank"] == 1:
        if len(champions) > 1:
            text = ngettext(
                "You shared first place with %(count)s point.",
                "You shared first place with %(count)s points.",
                own["points"],
            )
        else:
            text = ngettext(
                "You won with %(count)s point.", "You won with %(count)s points.", own["points"]
            )
        return text % {"count": number(own["points"])}
    if len(champions) > 1:
        result = ngettext(
            "%(count)s member shared first place.",
            "%(count)s members shared first place.",
            len(champions),
        ) % {"count": len(champions)}
    else:
        result = gettext("%(name)s won.") % {"name": champions[0]}
    place = own and gettext("Your place is %(rank)s.") % {"rank": own["rank"]}
    return f"{result} {place}" if place else result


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
    name = game_name(win.board.variant)
    body = gettext("Their time in %(game)s is %(time)s. Your time is %(own_time)s.") % {
        "game": name,
        "time": duration(win.elapsed_ms),
        "own_time": duration(own.elapsed_ms),
    }
    return Message(
        gettext("%(name)s was faster than you") % {"name": win.player},
        body,
        f"{_path(win.board)}/leaderboard",
    )


def _race(reminder: Reminder, player: Player) -> Message | None:
    about = reminder.about
    hosts = Membership.objects.filter(league_id=about["league"], player_id=about["host"])
    host = hosts.filter(league__members__player=player).select_related("league").first()
    if host is None:
        return None
    return Message(
        gettext("%(name)s opened a race") % {"name": host.player},
        gettext("The race is for %(league)s.") % {"league": host.league},
        about["path"],
    )


def _path(board: Board) -> str:
    return f"/daily/{board.date}/{board.variant}"
