"""Reads the dates in paths and queries."""

import re
from datetime import date

from config.base.errors import Refusal, not_found
from daily import days

ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d", re.ASCII)
# The weeks and months around any date in these years can be worked out.
YEARS = range(1000, 3000)


def read_day(text: str) -> date:
    if text == "today":
        return days.today()
    return _read(text, "A date must be `today` or a real day, such as 2027-01-31.")


def read_month(text: str) -> date:
    return _read(f"{text}-01", "A month must be a real one, such as 2027-01.")


def _read(text: str, complaint: str) -> date:
    try:
        day = date.fromisoformat(text if ISO_DATE.fullmatch(text) else "")
    except ValueError:
        raise Refusal("invalid_date", complaint) from None
    if day.year not in YEARS:
        raise not_found(f"The year {day.year} has no boards.")
    return day
