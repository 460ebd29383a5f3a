"""Takes a player's report of something that they can see."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.locks import lock_players
from accounts.models import Player
from config.base.errors import Refusal, not_found
from config.site.reports.models import Report
from daily.leagues import membership
from daily.models import Board, League
from daily.rankings.leaderboard import LISTED_STATES

MAX_A_DAY = 10
DAY = timedelta(days=1)
CLOSED_KEPT_FOR = timedelta(days=90)


def of_name(username: str) -> Report:
    named = Player.objects.filter(user__username=username, user__is_active=True)
    if (player := named.first()) is None:
        raise not_found("No player has this name. It may have been changed already.")
    return Report(kind=Report.Kind.NAME, player=player, about=username)


def of_league(reporter: Player, league_id: UUID | None, invite_code: str) -> Report:
    if league_id:
        league = membership.own_league(reporter, league_id)
    else:
        league = membership.invited_to(invite_code)
    return Report(kind=Report.Kind.LEAGUE, league=league, about=league.name)


def of_win(reporter: Player, board: Board, username: str) -> Report:
    win = board.entries.filter(player__user__username=username, state__in=LISTED_STATES).first()
    if win is None or not (win.listed or membership.share_a_league(reporter, win.player)):
        raise not_found("This board lists no win by that player.")
    return Report(kind=Report.Kind.WIN, player=win.player, entry=win, about=str(win))


@transaction.atomic
def file(reporter: Player, report: Report, note: str) -> None:
    """A second report of the same thing by the same player changes nothing."""
    if report.player == reporter:
        raise Refusal("own_report", "You cannot report yourself.")
    _lock(reporter, report)
    if report.alike().filter(reporter=reporter).exists():
        return
    _require_room(reporter)
    report.reporter, report.note = reporter, note
    report.save()


def exported(reporter: Player) -> list[Any]:
    """Not the reports about them, which would give away who made those."""
    return list(
        Report.objects.filter(reporter=reporter)
        .order_by("pk")
        .values("kind", "about", "note", "created_at")
    )


def prune() -> None:
    Report.objects.filter(closed_at__lt=timezone.now() - CLOSED_KEPT_FOR).delete()


def _lock(reporter: Player, report: Report) -> None:
    wanted = {reporter.pk, report.player_id or reporter.pk}
    is_there = len(lock_players(Q(pk__in=wanted))) == len(wanted)
    if report.league_id:
        is_there &= bool(League.objects.select_for_update().filter(pk=report.league_id))
    if not is_there:
        raise not_found("That has just been deleted.")


def _require_room(reporter: Player) -> None:
    """Counted in the database, since a day is longer than the cache promises to last."""
    since = timezone.now() - DAY
    recent = list(Report.objects.filter(reporter=reporter, created_at__gt=since).order_by("pk"))
    if settings.YUKON_RATE_LIMITS and len(recent) >= MAX_A_DAY:
        wait = int((recent[-MAX_A_DAY].created_at - since).total_seconds()) + 1
        detail = f"The limit is {MAX_A_DAY} reports a day. Try again tomorrow."
        raise Refusal("rate_limited", detail, 429, retry_after=wait)
