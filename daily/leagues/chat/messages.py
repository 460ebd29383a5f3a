"""The words of a league's posts, in the active language."""

from datetime import date

from django.conf import settings
from django.utils.translation import gettext, ngettext

from config.base.languages import long_date, number
from config.base.site_name import site_name
from config.base.text import isolate
from daily.leagues.chat.webhooks import as_text
from daily.leagues.models import Chat
from daily.leagues.seasons.closing import close_due
from daily.leagues.seasons.schedule import shown_name
from daily.leagues.sheets import sheets
from daily.leagues.sheets.sheets import Place, Sheet
from daily.leagues.tables import Week

PLACES_SHOWN = 10
CHAMPIONS_SHOWN = 3


def greeting(chat: Chat) -> str:
    names = {"league": _name(chat, chat.league.name), "site": _name(chat, site_name())}
    return gettext("This is a test. %(league)s will post its results from %(site)s here.") % names


def results(chat: Chat, day: date) -> str:
    """A closed day's places, and the champions of what it ended. Empty if nobody scored."""
    league, week = chat.league, Week.around(day)
    close_due(league.pk)
    ended = [sheets.of_season(one) for one in league.seasons.filter(last_day=day, is_over=True)]
    if day == week.last_day:
        ended.insert(0, sheets.of_week(league, week))
    parts = [_day(chat, sheets.of_day(league, day)), *(_champions(chat, one) for one in ended)]
    if not any(parts):
        return ""
    link = settings.YUKON_URL and f"{settings.YUKON_URL}/leagues/{league.pk}?day={day}"
    return "\n\n".join(filter(None, [*parts, link]))


def _day(chat: Chat, sheet: Sheet) -> str:
    if not sheet.places:
        return ""
    names = {"league": _name(chat, chat.league.name), "date": long_date(sheet.first_day)}
    heading = gettext("%(league)s: results of %(date)s") % names
    return "\n".join([f"♠ {heading}", *_lines(chat, sheet.places, PLACES_SHOWN)])


def _champions(chat: Chat, sheet: Sheet) -> str:
    count = len(sheet.leaders)
    if not count:
        return ""
    if sheet.period == "week":
        heading = ngettext("Champion of the week", "Champions of the week", count)
    else:
        heading = ngettext("Champion of %(season)s", "Champions of %(season)s", count) % {
            "season": _name(chat, shown_name(sheet.name, sheet.first_day))
        }
    return "\n".join([f"🏆 {heading}", *_lines(chat, sheet.leaders, CHAMPIONS_SHOWN)])


def _lines(chat: Chat, places: list[Place], most: int) -> list[str]:
    lines = [_line(chat, place) for place in places[:most]]
    if rest := len(places[most:]):
        more = ngettext(
            "%(count)s more member is not shown.", "%(count)s more members are not shown.", rest
        )
        lines.append(more % {"count": rest})
    return lines


def _line(chat: Chat, place: Place) -> str:
    # Not "1.", which Discord makes a list of and numbers afresh, whatever the ties.
    # Translators: A line of a table. Put no full stop after the rank.
    line = ngettext(
        "#%(rank)s %(name)s: %(points)s point",
        "#%(rank)s %(name)s: %(points)s points",
        place.points,
    )
    return line % {
        "rank": place.rank,
        "name": _name(chat, place.username) if place.username else gettext("Name hidden"),
        "points": number(place.points),
    }


def _name(chat: Chat, name: str) -> str:
    return isolate(as_text(chat.service, name))
