"""A league's wall link: its results, read-only, for whoever has the code."""

from datetime import date
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext

from accounts.models import Player
from config.base.errors import not_found
from daily import days
from daily.events import announce
from daily.leagues.membership import lock_as_organiser, owner_of
from daily.leagues.models import League, Season, new_invite_code
from daily.leagues.seasons.closing import close_due
from daily.leagues.sheets import sheets
from daily.leagues.sheets.sheets import Sheet
from daily.leagues.tables import ONE_WEEK, Week


@transaction.atomic
def switch(organiser: Player, league_id: UUID, *, is_on: bool) -> League:
    """A link that is on keeps its code. One that was turned off never works again."""
    league = lock_as_organiser(organiser, league_id)
    league.wall_code = (league.wall_code or new_invite_code()) if is_on else None
    league.save(update_fields=["wall_code"])
    announce(league_id)
    return league


def find(code: str) -> League:
    walls = League.objects.filter(members__player__user__is_active=True)
    league = walls.filter(wall_code=code).first() if code.isalnum() else None
    if league is None:
        raise not_found(gettext("This link is no longer valid. Ask the league for a new one."))
    return league


def sheets_of(league: League) -> list[Sheet]:
    """The season, if there is one, then the week and the day. The day is the owner's."""
    today = days.today(owner_of(league))
    season = _season_on_show(league, today)
    return [
        *([sheets.of_season(season)] if season else []),
        sheets.of_week(league, Week.around(today)),
        sheets.of_day(league, today),
    ]


def _season_on_show(league: League, today: date) -> Season | None:
    """The one that is running, or else one that ended in the last week."""
    close_due(league.pk)
    recent = league.seasons.filter(first_day__lte=today, last_day__gte=today - ONE_WEEK)
    return recent.order_by("first_day").last()
