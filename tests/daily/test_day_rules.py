"""Seeded properties of the rules of days, over every kind of zone and both clock changes."""

import random
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest

from daily import day_rules
from daily.day_rules import ONE_DAY, BoardTimes, Calendar
from tests.daily.playing import ZONES

SECOND, HOUR = timedelta(seconds=1), timedelta(hours=1)
# Just before the clocks change in North America, in Europe and in the south, and then change back.
STARTS = [(3, 11), (3, 25), (4, 1), (9, 2), (9, 23), (9, 30), (10, 28), (11, 4)]
seeds = pytest.mark.parametrize("seed", range(4))


def some_zone(rng):
    return ZoneInfo(rng.choice(ZONES))


def some_moment(rng):
    return datetime(2027, *rng.choice(STARTS), tzinfo=UTC) + rng.randrange(4 * 96) * HOUR / 4


def journey(rng):
    """Each moment at which a player changes zone, with their calendars before and after."""
    now = some_moment(rng)
    calendar = day_rules.with_first_zone(some_zone(rng), now, date.min)
    for _ in range(30):
        ending = calendar.day_at(now).ends_at
        now = rng.choice([now, ending - SECOND, ending, now + rng.randrange(60) * HOUR / 2])
        before, calendar = calendar, day_rules.with_next_zone(calendar, some_zone(rng), now)
        yield now, before, calendar


@pytest.mark.parametrize("name", ZONES)
def test_without_a_change_a_day_is_the_date_on_the_wall(name):
    rng, zone = random.Random(name), ZoneInfo(name)
    for now in (some_moment(rng) for _ in range(200)):
        today, ends_at = Calendar(zone).day_at(now)
        assert today == now.astimezone(zone).date() == (ends_at - SECOND).astimezone(zone).date()
        assert ends_at.astimezone(zone).date() == today + ONE_DAY


@seeds
def test_changes_never_move_the_present_day_or_skip_repeat_or_crush_another(seed):
    rng = random.Random(seed)
    for _ in range(40):
        ends = {}
        for now, before, after in journey(rng):
            today = after.day_at(now)
            assert today == before.day_at(now)
            assert now < today.ends_at == ends.setdefault(today.date, today.ends_at)
            assert today.date == max(ends)
            following = after.day_at(today.ends_at)
            assert following.date == today.date + ONE_DAY
            assert following.ends_at - today.ends_at >= 12 * HOUR
        for earlier, later in pairwise(ends):
            assert ends[later] - ends[earlier] >= (later - earlier).days * 12 * HOUR


@seeds
def test_a_player_never_leaves_the_worlds_dates_and_soon_follows_the_new_zone(seed):
    rng = random.Random(seed)
    west, east = ZoneInfo("Etc/GMT+12"), ZoneInfo("Pacific/Kiritimati")
    for _ in range(40):
        for now, _before, after in journey(rng):
            today = after.day_at(now).date
            assert now.astimezone(west).date() <= today <= now.astimezone(east).date()
            settled = after.kept.ends_at + 3 * ONE_DAY
            assert after.day_at(settled) == Calendar(after.zone).day_at(settled)


@seeds
def test_a_first_zone_excuses_exactly_the_days_that_it_ends_early(seed):
    rng = random.Random(seed)
    for _ in range(500):
        now, site, zone = some_moment(rng), Calendar(some_zone(rng)), some_zone(rng)
        before = site.day_at(now)
        earliest = rng.choice([date.min, before.date])
        own = day_rules.with_first_zone(zone, now, earliest)
        today = own.day_at(now)
        assert today.date == max(now.astimezone(zone).date(), earliest)

        first, last = day_rules.cut_short(before, own, now) or (date.max, date.min)
        for day in (before.date + step * ONE_DAY for step in range(-2, 4)):
            was_skipped = before.date <= day < today.date
            is_shorter = day == today.date == before.date and today.ends_at < before.ends_at
            assert (first <= day <= last) == (was_skipped or is_shorter)


@seeds
def test_a_board_is_locked_and_open_for_just_as_long_as_anyone_has_its_date(seed):
    rng = random.Random(seed)
    for _ in range(300):
        day = some_moment(rng).date()
        site, *others = calendars = [Calendar(some_zone(rng)) for _ in range(rng.randint(1, 4))]
        alone = BoardTimes(site.end_of(day - ONE_DAY), site.end_of(day) + HOUR)
        assert day_rules.widened(alone, day, [site]) == alone
        locks_at, final_at = day_rules.widened(alone, day, others)

        def dates_at(moment, calendars=calendars):
            return [one.day_at(moment).date for one in calendars]

        assert max(dates_at(locks_at - SECOND)) < day == max(dates_at(locks_at))
        assert min(dates_at(final_at - HOUR - SECOND)) == day < min(dates_at(final_at - HOUR))
