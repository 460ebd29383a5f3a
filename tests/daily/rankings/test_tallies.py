"""The running totals must always say what a plain sort of the entries would."""

import random
from collections import defaultdict
from functools import partial

import pytest
from django.db import transaction
from django.db.models import RestrictedError

from accounts.models import User
from accounts.players import change_profile
from daily import days, moderation, scheduling
from daily.boards.store import ensure_todays_boards
from daily.models import Board, Entry, Standing
from daily.rankings import leaderboard, standings, tallies
from daily.rankings.leaderboard import turnout
from tests.daily.playing import names, player_named, result
from tests.support.racing import race

pytestmark = pytest.mark.postgresql


def assert_ranking(ranking, rows):
    assert ranking.count == len(rows)
    places = [ranking.places(slice(n, n + 1))[0] for n in range(ranking.count)]
    assert names(places) == [str(row.player) for row in rows]
    assert [ranking.rank_of(row) for row in rows] == [*range(1, ranking.count + 1)]


def assert_rankings_match_entries():
    sums = defaultdict(lambda: defaultdict(lambda: (0, 0)))
    for board in Board.objects.all():
        started = leaderboard.ranking_name(board, "started")
        assert tallies.totals([started])[started] == board.entries.count()
        counted = board.entries.exclude(state=Entry.State.DISQUALIFIED)
        for step, size in turnout(board).items():
            assert size == counted.filter(game__furthest__gte=step).count()
        fair = board.entries.filter(
            player__listed=True, player__user__is_active=True, disqualified_for=""
        ).filter(board__voided=False, finished_at__isnull=False)
        wins = [win for win in fair.filter(assisted=False) if win.approved or not win.too_fast]
        wins.sort(key=lambda win: (win.elapsed_ms, win.moves, win.finished_at, win.player_id))
        assert_ranking(leaderboard.leaderboard(board), wins)
        assisted = leaderboard.leaderboard(board, Entry.State.ASSISTED)
        assert assisted.count == fair.filter(assisted=True).count()
        for period in standings.Period:
            table = sums[standings.ranking_name(board.variant, period, board.date)]
            for win in wins:
                points, ms = table[win.player_id]
                earned = standings.points_for(win.elapsed_ms)
                table[win.player_id] = (points + earned, ms + win.elapsed_ms)
    for name, table in sums.items():
        order = sorted(table, key=lambda who: (-table[who][0], table[who][1], who))
        rows = [Standing.objects.get(ladder=name, player_id=who) for who in order]
        assert_ranking(standings.standings(name), rows)
        assert {row.player_id: (row.points, row.total_ms) for row in rows} == table


def some_result(chance, name):
    seconds = chance.choice([1, 299, 300, 300, 311, 320, 1500, 5000])
    return result(name, seconds, moves=chance.choice([60, 61]), assisted=chance.random() < 0.1)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_rankings_survive_any_mix_of_wins_and_moderation(db, clock, seed):
    chance = random.Random(seed)
    clock.set("2027-03-28 12:00")
    for day in range(5):
        for n in chance.sample(range(9), 7):
            if player_named(f"p{n}").user.is_active:
                some_result(chance, f"p{n}")
        for _ in range(6):
            entry = chance.choice(Entry.objects.order_by("pk"))
            player = entry.player
            acts = [
                partial(moderation.disqualify, entry, "Scripted."),
                partial(moderation.reinstate, entry),
                partial(moderation.approve if entry.too_fast else moderation.reinstate, entry),
                partial(moderation.ban if player.user.is_active else moderation.unban, player.user),
                partial(change_profile, player, {}, not player.listed),
            ]
            chance.choice(acts)()
        if day == 2:
            scheduling.void(entry.board)
        if day == 3:
            User.objects.filter(username__in=["p1", "p2"]).delete()
        clock.advance(days=1)
    assert_rankings_match_entries()


def test_a_game_with_an_entry_goes_only_with_its_player(db):
    entry = result("ann", 300)
    with pytest.raises(RestrictedError), transaction.atomic():
        entry.game.delete()
    entry.player.user.delete()
    assert not Entry.objects.exists()
    assert_rankings_match_entries()


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_racing_wins_bans_deletions_and_a_void_leave_the_rankings_whole(clock):
    chance = random.Random(1)
    earlier = [some_result(chance, f"p{n}") for n in range(12)]
    clock.advance(days=1)
    ensure_todays_boards()
    race(
        [
            *(partial(some_result, random.Random(n), f"p{n}") for n in range(10)),
            partial(change_profile, earlier[0].player, {}, False),
            partial(moderation.disqualify, earlier[1], "Scripted."),
            partial(moderation.ban, earlier[2].player.user),
            earlier[11].player.user.delete,
            partial(scheduling.void, earlier[0].board),
        ]
    )
    assert Entry.objects.filter(board__date=days.today()).count() == 10
    assert_rankings_match_entries()
