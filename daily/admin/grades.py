"""The weekly curve, beside how players have fared at each grade."""

import calendar
from typing import Any

from django import forms
from django.urls import reverse

from config.base.admin.acts import Act
from config.base.admin.display import counted, duration
from daily import curve, fair_boards
from daily.models import Board, WeekdayGrade
from games.deals.pool import grades_of
from games.grade_records import MOST_GAMES, GradeRecord, grade_records
from games.models import Grade
from games.rules import VARIANTS
from games.solving import GRADED_VARIANTS

WEEKDAYS = tuple(calendar.day_name)


class SetCurve(Act[Board]):
    slug = "curve"
    label = "Set the weekly curve"
    permission = "daily.change_board"
    explanation = (
        "Each weekday's boards get this grade, from tomorrow on. "
        "Boards that staff chose stay as they are."
    )
    is_slow = True

    def prepare(self) -> None:
        for name, grade in zip(WEEKDAYS, curve.weekly_curve(), strict=True):
            self.fields[name.lower()] = forms.ChoiceField(
                label=name, choices=Grade.choices, initial=grade
            )

    def shown(self) -> object:
        return curve.weekly_curve()

    def perform(self) -> str:
        changed = curve.set_weekly_curve([self.cleaned_data[name.lower()] for name in WEEKDAYS])
        self.log(changed, "Set in the weekly curve.")
        replaced = fair_boards.follow_curve()
        self.next_url = reverse("admin:daily_board_grades")
        return f"The weekly curve is set, and {counted(replaced, 'coming board')} changed."


def grades_context() -> dict[str, Any]:
    records = grade_records()
    return {
        "title": "Grades",
        "curve": [WeekdayGrade(day, grade) for day, grade in enumerate(curve.weekly_curve())],
        "most_games": MOST_GAMES,
        "tables": [
            (
                variant.title,
                [
                    _row(Grade(grade), fair, records[name, grade, fair])
                    for grade in grades_of(name)
                    for fair in (True, False)
                    if (name, grade, fair) in records
                ],
            )
            for name, variant in VARIANTS.items()
            if name in GRADED_VARIANTS
        ],
    }


def _row(grade: Grade, fair: bool, record: GradeRecord) -> dict[str, Any]:
    return {
        "grade": grade,
        "fair": fair,
        "played": record.played,
        "won": f"{record.won / record.played:.0%}",
        "median": "None" if record.median_ms is None else duration(record.median_ms),
    }
