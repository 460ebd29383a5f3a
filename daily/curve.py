"""The weekly curve: the grade that each weekday's boards aim for."""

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
