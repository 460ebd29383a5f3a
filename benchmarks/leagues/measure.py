"""Writes a full league's results in bulk, with no log of actions, and times its requests.

Each request goes through every middleware, one at a time and without a socket.
"""

import random
import statistics
import time
from collections import defaultdict
from datetime import date, timedelta

from django.core.cache import cache
from django.core.management import call_command
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from daily import days
from daily.boards.store import put_deal
from daily.leagues.membership import MAX_MEMBERS
from daily.leagues.models import League, Membership, Reaction
from daily.leagues.seasons.schedule import MAX_DAYS
from daily.leagues.tables import ONE_WEEK
from daily.models import Board, Entry, Standing
from daily.rankings import standings
from games.deals.store import find_winnable
from games.models import Game

DAYS = MAX_DAYS
BEST_DAYS = 300
VARIANTS = ("kings", "hard")
WIN_SHARE = 0.8
REACTIONS_A_GAME = 3

TARGET_MS = 50
SEASON_TARGET_MS = 100


def fill() -> League:
    call_command("migrate", verbosity=0)
    chance, founded = random.Random(0), timezone.now() - timedelta(days=DAYS)
    with transaction.atomic():
        league = League.objects.create(name="The busiest league", created_at=founded)
        players = [User.objects.create(username=f"p{n}").player for n in range(MAX_MEMBERS)]
        members = Membership.objects.bulk_create(
            Membership(league=league, player=player, joined_at=founded) for player in players
        )
        dates = [days.today() - back * days.ONE_DAY for back in reversed(range(DAYS))]
        boards = [_make_board(day, variant) for day in dates for variant in VARIANTS]
        league.seasons.create(
            name="A year", first_day=dates[0], last_day=dates[-1], best_days=BEST_DAYS
        )
        entries = []
        for board in boards:
            played = [_play(member, board, chance) for member in members]
            Game.objects.bulk_create(entry.game for entry in played)
            entries += Entry.objects.bulk_create(played)
        Standing.objects.bulk_create(_standings(entries), batch_size=2000)
        Reaction.objects.bulk_create(
            Reaction(
                giver=giver, receiver=member, board=board, kind=chance.choice(Reaction.Kind.values)
            )
            for board in boards[-len(VARIANTS) :]
            for member in members
            for giver in chance.sample(members, REACTIONS_A_GAME)
        )
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
    return league


def _make_board(day: date, variant: str) -> Board:
    board = Board(date=day, variant=variant, offered=True)
    put_deal(board, find_winnable(variant))
    return board


def _play(member: Membership, board: Board, chance: random.Random) -> Entry:
    won = chance.random() < WIN_SHARE
    reached = 100 if won else chance.randrange(100)
    game = Game(
        mode="daily",
        player=member.player,
        deal=board.deal,
        variant=board.variant,
        position=board.deal.position,
        furthest=reached,
        started_at=board.opens_at,
        acted_at=board.opens_at,
        limited_until=board.final_at,
    )
    entry = Entry(board=board, player=member.player, game=game, reached=reached)
    if won:
        entry.state, entry.finished_at = Entry.State.RANKED, board.opens_at
        entry.elapsed_ms, entry.moves = chance.randint(180_000, 1_500_000), chance.randint(60, 150)
        entry.points = standings.points_for(entry.elapsed_ms)
    return entry


def _standings(entries: list[Entry]) -> list[Standing]:
    wins = defaultdict(list)
    for entry in entries:
        for period in standings.Period if entry.finished_at else ():
            name = standings.ranking_name(entry.board.variant, period, entry.board.date)
            wins[name, entry.player_id].append(entry)
    return [
        Standing(
            ladder=name,
            player_id=player_id,
            points=sum(win.points for win in own),
            wins=len(own),
            total_ms=sum(win.elapsed_ms for win in own),
        )
        for (name, player_id), own in wins.items()
    ]


def report(league: League, requests: int) -> bool:
    """Print a table, and say whether every case met the target."""
    client = Client(headers={"host": "localhost"})
    client.force_login(User.objects.earliest("pk"))
    base = f"/api/v1/leagues/{league.pk}"
    standings_path = f"/api/v1/standings?league={league.pk}&variant=all"
    last_month = days.today().replace(day=1) - days.ONE_DAY
    season = f"{base}/seasons/{league.seasons.get().pk}"
    cases = {
        "Members": base,
        "Today": f"{base}/days/today",
        "A full week": f"{base}/weeks/{days.today() - ONE_WEEK}",
        "Four weeks' champions": f"{base}/champions",
        "Head to head": f"{base}/head-to-head",
        "Standings, all time": f"{standings_path}&period=all",
        "Standings, last month": f"{standings_path}&period=month&date={last_month}",
        "A season of 366 days": season,
    }
    print(f"{connection.vendor}, {requests} requests a case\n")
    print(
        "| Request | Scoring | Queries | Median, ms | 95th percentile, ms | Median CPU, ms |",
        end="",
    )
    print(" Empty cache, ms |\n" + "| --- " * 7 + "|")
    met = True
    for scoring in League.Scoring:
        League.objects.update(scoring=scoring)
        for name, path in cases.items():
            cache.clear()
            first, _ = _time(client, path)
            with CaptureQueriesContext(connection) as queries:
                _time(client, path)
            count = len(queries)
            waits, costs = zip(*(_time(client, path) for _ in range(requests)), strict=True)
            p95 = statistics.quantiles(waits, n=20, method="inclusive")[-1]
            met &= p95 < (SEASON_TARGET_MS if path == season else TARGET_MS)
            figures = (statistics.median(waits), p95, statistics.median(costs), first)
            print(f"| {name} | {scoring} | {count} |", *(f"{ms:.1f} |" for ms in figures))
    targets = f"{SEASON_TARGET_MS} ms for a season and {TARGET_MS} ms for the rest"
    print(f"\nThe targets, {targets}, are {'met' if met else 'missed'}.")
    return met


def _time(client: Client, path: str) -> tuple[float, float]:
    """The milliseconds that passed, and those of this process's CPU."""
    started, cpu_before = time.perf_counter(), time.process_time()
    response = client.get(path)
    spent = 1000 * (time.perf_counter() - started), 1000 * (time.process_time() - cpu_before)
    if response.status_code != 200:
        raise SystemExit(f"{path}: {response.content!r}")
    return spent
