"""The admin's pages for the calendar, boards, results and players."""

from daily.admin import boards, players, results  # noqa: F401  (registers them)
