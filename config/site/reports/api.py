"""Takes a player's report of a name, a league or a win."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext
from rest_framework import serializers
from rest_framework.request import Request

from accounts import names
from accounts.access import MemberView
from accounts.models import Player
from accounts.players import lock_players
from config.base import fields
from config.base.api import endpoint
from config.base.errors import ApiError, not_found
from config.base.text import validate_line
from config.site.reports.models import NOTE_LENGTH, Report
from daily.boards.store import find_board
from daily.days import read_day
from daily.leagues import membership
from daily.leagues.models import League
from daily.models import Board
from daily.rankings.leaderboard import LISTED_STATES
from games.rules import VARIANTS

MAX_A_DAY = 10
DAY = timedelta(days=1)

REQUIRED_FIELDS = {
    "name": ("username",),
    "league": ("league",),
    "win": ("username", "date", "variant"),
}


def _name_report(username: str) -> Report:
    named = Player.objects.filter(user__username=username, user__is_active=True)
    if (player := named.first()) is None:
        raise not_found(gettext("No player has this name. It may have been changed already."))
    return Report(kind=Report.Kind.NAME, player=player, about=username)


def _league_report(reporter: Player, league_id: UUID | None, invite_code: str) -> Report:
    if league_id:
        league = membership.own_league(reporter, league_id)
    else:
        league = membership.invited_to(invite_code)
    return Report(kind=Report.Kind.LEAGUE, league=league, about=league.name)


def _win_report(reporter: Player, board: Board, username: str) -> Report:
    win = board.entries.filter(player__user__username=username, state__in=LISTED_STATES).first()
    if win is None or not (win.listed or membership.share_a_league(reporter, win.player)):
        raise not_found(gettext("This board lists no win by that player."))
    return Report(kind=Report.Kind.WIN, player=win.player, entry=win, about=str(win))


@transaction.atomic
def _save(reporter: Player, report: Report, note: str) -> None:
    """A report is dropped only if it adds nothing to one by the same player that still waits."""
    if report.player == reporter:
        raise ApiError("own_report", gettext("You cannot report yourself."))
    _lock(reporter, report)
    waiting = report.alike().filter(reporter=reporter, closed_at=None)
    if (waiting.filter(note=note) if note else waiting).exists():
        return
    _check_daily_limit(reporter)
    report.reporter, report.note = reporter, note
    report.save()


def _lock(reporter: Player, report: Report) -> None:
    wanted = {reporter.pk, report.player_id or reporter.pk}
    is_there = len(lock_players(Q(pk__in=wanted))) == len(wanted)
    if report.league_id:
        is_there &= bool(League.objects.select_for_update().filter(pk=report.league_id))
    if not is_there:
        raise not_found(gettext("That has just been deleted."))


def _check_daily_limit(reporter: Player) -> None:
    """Counted in the database, since a day is longer than the cache promises to last."""
    since = timezone.now() - DAY
    recent = list(Report.objects.filter(reporter=reporter, created_at__gt=since).order_by("pk"))
    if settings.YUKON_RATE_LIMITS and len(recent) >= MAX_A_DAY:
        wait = int((recent[-MAX_A_DAY].created_at - since).total_seconds()) + 1
        detail = gettext("The limit is %(limit)s reports a day. Try again tomorrow.") % {
            "limit": MAX_A_DAY
        }
        raise ApiError("rate_limited", detail, 429, retry_after=wait)


class ReportSerializer(serializers.Serializer[Any]):
    kind = fields.Choice(Report.Kind.values)
    username = fields.Text(
        required=False, max_length=names.MAX_LENGTH, help_text="For a name or a win."
    )
    date = fields.Text(required=False, help_text="Of the win's board.")
    variant = fields.Choice(list(VARIANTS), required=False, help_text="Of the win's board.")
    league = serializers.UUIDField(required=False, help_text="One that the caller is in.")
    invite_code = fields.Text(required=False, help_text="In place of `league`.")
    note = fields.Text(
        required=False, allow_blank=True, max_length=NOTE_LENGTH, validators=[validate_line]
    )

    def validate(self, body: dict[str, Any]) -> dict[str, Any]:
        given = {*body, "league"} if "invite_code" in body else set(body)
        if missing := [name for name in REQUIRED_FIELDS[body["kind"]] if name not in given]:
            raise serializers.ValidationError({missing[0]: gettext("This field is required.")})
        return body


class ReportsView(MemberView):
    @endpoint({204: None}, body=ReportSerializer)
    def post(self, request: Request, body: dict[str, Any]) -> None:
        """Bring a player's name, a league's name or a daily win to the staff. Safe to repeat."""
        if body["kind"] == Report.Kind.NAME:
            report = _name_report(body["username"])
        elif body["kind"] == Report.Kind.LEAGUE:
            report = _league_report(self.player, body.get("league"), body.get("invite_code", ""))
        else:
            board = find_board(read_day(body["date"]), body["variant"])
            report = _win_report(self.player, board, body["username"])
        _save(self.player, report, body.get("note", ""))
