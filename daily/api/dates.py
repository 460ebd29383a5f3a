"""Reads the dates in paths and queries."""

import re
from datetime import date

from config.base.errors import Refusal
from daily import days

# The weeks and months around any date in these years can be worked out.
ISO_DATE = re.compile(r"[12]\d{3}-\d\d-\d\d", re.ASCII)


def read_day(text: str) -> date:
    if text == "today":
        return days.today()
    return _read(text, "A date must be `today` or a real day, such as 2027-01-31.")


def read_month(text: str) -> date:
    return _read(f"{text}-01", "A month must be a real one, such as 2027-01.")


def _read(text: str, complaint: str) -> date:
    try:
        if ISO_DATE.fullmatch(text):
            return date.fromisoformat(text)
    except ValueError:
        pass
    raise Refusal("invalid_date", complaint)
