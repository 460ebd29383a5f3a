"""Makes, changes and deletes seasons, and starts each month's for a league that asked for that."""

from datetime import date
from typing import Any
from uuid import UUID

from celery import shared_task
from django.db import transaction
from django.db.models import QuerySet
from django.utils.formats import date_format
from django.utils.translation import gettext

from accounts.models import Player
from config.base.errors import ApiError, not_found
from config.base.languages import long_date
from config.base.text import isolate
from daily import days
from daily.events import announce
from daily.leagues.membership import lock_as_organiser, require_allowed_name
from daily.leagues.models import League, Season
from daily.leagues.seasons.closing import close_due

MAX_DAYS = 366
MAX_SEASONS = 500
FIXED_ONCE_OVER = ("first_day", "last_day", "best_days")


def find(league: League, season_id: UUID) -> Season:
    close_due(league.pk)
    season = league.seasons.filter(pk=season_id).first()
    if season is None:
        raise not_found(gettext("The league has no season with this id."))
    return season


def shown_name(name: str, first_day: date) -> str:
    """A name such as 2027-01 stands for the season's month, in the reader's language."""
    return date_format(first_day, "YEAR_MONTH_FORMAT") if name == f"{first_day:%Y-%m}" else name


@transaction.atomic
def create(organiser: Player, league_id: UUID, **fields: Any) -> Season:
    league = lock_as_organiser(organiser, league_id)
    if league.seasons.count() >= MAX_SEASONS:
        detail = gettext("A league can have %(limit)s seasons at most.") % {"limit": MAX_SEASONS}
        raise ApiError("too_many_seasons", detail, 409)
    require_allowed_name(fields["name"])
    return _save(Season(league=league, **fields))


@transaction.atomic
def change(organiser: Player, league_id: UUID, season_id: UUID, **fields: Any) -> Season:
    season = find(lock_as_organiser(organiser, league_id), season_id)
    changes = {name: value for name, value in fields.items() if value != getattr(season, name)}
    if season.is_over and changes.keys() & FIXED_ONCE_OVER:
        raise ApiError(
            "season_over", gettext("This season is over, so its days cannot change."), 409
        )
    if "name" in changes:
        require_allowed_name(changes["name"])
    for name, value in changes.items():
        setattr(season, name, value)
    return _save(season)


@transaction.atomic
def delete(organiser: Player, league_id: UUID, season_id: UUID) -> None:
    find(lock_as_organiser(organiser, league_id), season_id).delete()
    announce(league_id)


def _save(season: Season) -> Season:
    _check_days(season)
    if season.repeats:
        season.league.seasons.update(repeats=False)
    season.save()
    announce(season.league_id)
    _follow(season)
    return find(season.league, season.pk)


def _check_days(season: Season) -> None:
    if season.last_day < season.first_day:
        raise ApiError("backwards_days", gettext("The last day cannot be before the first day."))
    if season.length > MAX_DAYS:
        raise ApiError(
            "season_too_long",
            gettext("A season can have %(limit)s days at most.") % {"limit": MAX_DAYS},
        )
    if season.best_days and season.best_days > season.length:
        detail = gettext(
            "The number of best days cannot be more than the season has: %(count)s."
        ) % {"count": season.length}
        raise ApiError("too_many_best_days", detail)
    others = _between(season.league, season.first_day, season.last_day).exclude(pk=season.pk)
    if other := others.order_by("first_day").first():
        detail = gettext("These days overlap the season “%(name)s” (%(first)s to %(last)s).") % {
            "name": isolate(shown_name(other.name, other.first_day)),
            "first": long_date(other.first_day),
            "last": long_date(other.last_day),
        }
        raise ApiError("seasons_overlap", detail)


def _between(league: League, first: date, last: date) -> QuerySet[Season]:
    return league.seasons.filter(first_day__lte=last, last_day__gte=first)


def _follow(season: Season) -> None:
    """If it repeats, make the next month's season, from the day before that month begins.

    That is early enough for a member whose date is ahead of the site's. A month in which
    the league already has a season is passed over.
    """
    tomorrow, league = days.today() + days.ONE_DAY, season.league
    first = tomorrow.replace(day=1)
    last = days.last_of_month(first)
    if not season.repeats or season.last_day >= first or _between(league, first, last).exists():
        return
    if league.seasons.count() >= MAX_SEASONS:
        return
    league.seasons.update(repeats=False)
    league.seasons.create(
        name=f"{first:%Y-%m}",
        first_day=first,
        last_day=last,
        best_days=season.best_days and min(season.best_days, last.day),
        repeats=True,
    )
    announce(league.pk)


@shared_task
def advance_seasons() -> None:
    """Close the seasons that have ended, and make those that follow by themselves."""
    today = days.today()
    ended = Season.objects.filter(is_over=False, last_day__lt=today)
    for league_id in list(ended.values_list("league_id", flat=True).distinct()):
        close_due(league_id)
    month = (today + days.ONE_DAY).replace(day=1)
    repeating = Season.objects.filter(repeats=True, last_day__lt=month)
    for league_id in list(repeating.values_list("league_id", flat=True)):
        with transaction.atomic():
            for league in League.objects.select_for_update().filter(pk=league_id):
                for season in league.seasons.filter(repeats=True):
                    _follow(season)
