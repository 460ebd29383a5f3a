"""The weekly curve: the grade that each weekday's boards aim for."""

from collections.abc import Sequence
from datetime import date

from daily.models import WeekdayGrade
from games.models import Grade

# Monday to Sunday, until staff set another.
DEFAULT_CURVE = (*[Grade.GENTLE] * 2, *[Grade.MODERATE] * 3, Grade.TOUGH, Grade.HARD)


def weekly_curve() -> list[str]:
    stored = dict(WeekdayGrade.objects.values_list("weekday", "grade"))
    return [stored.get(weekday, grade.value) for weekday, grade in enumerate(DEFAULT_CURVE)]


def grade_of(day: date) -> str:
    return weekly_curve()[day.weekday()]


def set_weekly_curve(grades: Sequence[str]) -> list[WeekdayGrade]:
    """Monday to Sunday. Returns the days that changed."""
    pairs = enumerate(zip(weekly_curve(), grades, strict=True))
    changed = [WeekdayGrade(weekday, new) for weekday, (old, new) in pairs if old != new]
    return WeekdayGrade.objects.bulk_create(
        changed, update_conflicts=True, unique_fields=["weekday"], update_fields=["grade"]
    )
