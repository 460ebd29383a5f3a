from datetime import timedelta

import pytest

from config.base.errors import ApiError
from daily import days, moderation, scheduling
from daily.boards.store import ensure_boards, ensure_todays_boards
from tests.daily.playing import TODAY, TOMORROW, finish, read, result, start, streak

pytestmark = pytest.mark.postgresql


@pytest.mark.parametrize(
    ("history", "current", "best"),
    [
        # A day each, ending today: won, assisted, held, disqualified, voided, both, missed,
        # or off: the site was down.
        (".", 0, 0),
        ("WW.", 2, 2),
        ("WW..", 0, 2),
        ("WWW.WW", 2, 3),
        ("WAH", 3, 3),
        ("WDW", 1, 1),
        ("WVVW", 2, 2),
        ("WV.", 1, 1),
        ("W.VW", 1, 1),
        ("WBW", 3, 3),
        ("WOOW", 2, 2),
        ("WOO.", 1, 1),
        ("WO.W", 1, 1),
    ],
)
def test_a_streak_counts_consecutive_days_with_a_win(ann, clock, history, current, best):
    for day in history:
        ensure_boards(days.today() + days.ONE_DAY)
        clock.advance(days=1)
        if day != "O":
            ensure_todays_boards()
        if day in "WAHDB":
            entry = result("ann", 1 if day == "H" else 300, assisted=day == "A")
        if day == "D":
            moderation.disqualify(entry, "A script played it.")
        if day in "VB":
            scheduling.void(ensure_todays_boards()[0])
    assert streak(ann) == (current, best)
    assert read(ann, "daily")["streak"]["won_today"] == (history[-1] != ".")


def test_any_board_of_the_day_counts_and_two_count_once(ann, clock, settings):
    settings.YUKON_DAILY_VARIANTS = ["kings", "hard"]
    result("ann", 300, variant="hard")
    clock.advance(days=1)
    result("ann", 300, variant="hard")
    result("ann", 300, variant="kings")
    assert streak(ann) == (2, 2)


def test_a_streak_ends_at_midnight_if_no_game_can_save_it(ann, clock):
    result("ann", 300)
    clock.set("2027-03-11 23:59:59")
    assert streak(ann) == (1, 1)
    clock.advance(seconds=1)
    start(ann, TOMORROW)
    assert read(ann, "daily")["streak"] == {
        "current": 0,
        "best": 1,
        "won_today": False,
        "rescue": None,
    }


@pytest.mark.parametrize(("is_saved", "in_the_end"), [(True, 4), (False, 1)])
def test_yesterdays_game_keeps_a_streak_alive_until_its_deadline(ann, clock, is_saved, in_the_end):
    for _ in range(2):
        result("ann", 300)
        clock.advance(days=1)
    game = start(ann)
    clock.set("2027-03-13 00:10")
    result("ann", 300)
    clock.set("2027-03-13 00:59:59")
    rescue = {"date": "2027-03-12", "game": game["id"], "closes_at": "2027-03-13T01:00:00Z"}
    assert (streak(ann)[0], read(ann, "daily")["streak"]["rescue"]) == (2, rescue)
    if is_saved:
        finish(ann, game)
    clock.advance(seconds=1)
    assert (streak(ann)[0], read(ann, "daily")["streak"]["rescue"]) == (in_the_end, None)


def test_a_repair_joins_two_runs_and_can_be_taken_back(ann, clock):
    result("ann", 300)
    for _ in range(3):
        clock.advance(days=1)
        ensure_todays_boards()
    result("ann", 300)
    for _ in range(2):
        moderation.repair_streak(ann.player, TOMORROW, TODAY + timedelta(days=2))
    assert streak(ann) == (4, 4)
    ann.player.repairs.filter(date=TOMORROW).delete()
    assert streak(ann) == (2, 2)


@pytest.mark.parametrize(("first", "last"), [(0, 1), (-1, 0), (0, -1), (-400, 0)])
def test_a_repair_covers_only_days_that_the_player_could_have_played(ann, first, last):
    with pytest.raises(ApiError, match="Give"):
        moderation.repair_streak(ann.player, TODAY + timedelta(first), TODAY + timedelta(last))
    assert streak(ann) == (0, 0)
