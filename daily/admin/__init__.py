"""The admin's pages for the calendar, boards, results, players and leagues."""

from daily.admin import boards, leagues, players, results  # noqa: F401  (registers them)
