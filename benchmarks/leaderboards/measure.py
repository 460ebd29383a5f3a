"""Times whole requests, through every middleware, one at a time and without a socket."""

import statistics
import time
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from django.test import Client

from accounts.models import User
from accounts.time_zones import choose_time_zone
from benchmarks.leaderboards.data import NEWCOMER, PLAYERS, REGULAR
from daily import days
from daily.leagues.models import League
from daily.models import Entry
from daily.rankings import standings
from daily.rankings.standings import Period

TARGET_MS = 15
PAGE_SIZE = 50
WARM_UP_REQUESTS = 5


@dataclass(frozen=True)
class Case:
    name: str
    username: str
    path: str
    rank: int | None = None
    """The caller's place, which the reply must give."""


def cases() -> Iterator[Case]:
    day = Entry.objects.get(player__user__username=NEWCOMER).board.date
    last = PLAYERS // PAGE_SIZE
    league = League.objects.earliest("created_at").pk
    board = f"daily/{day}/kings/leaderboard"
    for name, page in (("first", 1), ("middle", last // 2), ("last", last)):
        yield Case(f"Leaderboard, {name} page", NEWCOMER, f"{board}?page={page}", PLAYERS)
    yield Case("Leaderboard, caller with 360 results", REGULAR, board, PLAYERS - 1)
    yield Case("Leaderboard of a league of 200", REGULAR, f"{board}?league={league}", 200)
    for period in Period:
        path = f"standings?variant=kings&period={period}&date={day}"
        for name, page in (("first", 1), ("last", last)):
            yield Case(
                f"Standings, {period}, {name} page", NEWCOMER, f"{path}&page={page}", PLAYERS
            )
    yield Case("Standings of a league of 200", REGULAR, f"{path}&league={league}")
    yield _fullest_band(day)
    full_month = day.replace(day=1) - days.ONE_DAY
    yield Case("Calendar, a full month of results", REGULAR, f"calendar?month={full_month:%Y-%m}")
    yield Case("Today's boards, with streak and ranks", REGULAR, "daily")


def _fullest_band(day: date) -> Case:
    """The costliest place is not the last one, but the end of the band with most players."""
    ranking = standings.standings(standings.ranking_name("kings", Period.WEEK, day))
    fullest = max(ranking.bands, key=ranking.bands.__getitem__)
    rank = sum(size for band, size in ranking.bands.items() if band >= fullest)
    username = ranking.places(slice(rank - 1, rank))[0]["username"]
    path = f"standings?variant=kings&date={day}&page={rank // PAGE_SIZE}"
    return Case("Standings, week, costliest place and page", username, path, rank)


def report(requests: int) -> bool:
    """Print a table, and say whether every case met the target."""
    print(f"{Entry.objects.count():,} results, {requests} requests a case\n")
    print("| Request | Median, ms | 95th percentile, ms |\n| --- | --- | --- |")
    slowest = 0.0
    for case in cases():
        slowest = max(slowest, _print_row(case.name, _time(case, requests)))
    _print_row("Start, on the board of 100,000", _time_starts(requests))
    met = slowest < TARGET_MS
    print(f"\nThe target of {TARGET_MS} ms for reading is {'met' if met else 'missed'}.")
    return met


def _print_row(name: str, times: list[float]) -> float:
    """Gives the 95th percentile."""
    p95 = statistics.quantiles(times, n=20, method="inclusive")[-1]
    print(f"| {name} | {statistics.median(times):.1f} | {p95:.1f} |", flush=True)
    return p95


def _time_starts(requests: int) -> list[float]:
    """Each is by a new player who has a time zone. They stay in the database, and rank nowhere."""
    day = Entry.objects.get(player__user__username=NEWCOMER).board.date
    times = []
    for _ in range(WARM_UP_REQUESTS + requests):
        user = User.objects.create_user(f"s{User.objects.count()}")
        choose_time_zone(user.player, "UTC")
        client = Client(headers={"host": "localhost"})
        client.force_login(user)
        client.get("/api/v1/daily")
        started = time.perf_counter()
        response = client.post(f"/api/v1/daily/{day}/kings/play", {}, "application/json")
        times.append(1000 * (time.perf_counter() - started))
        if response.status_code != 201:
            raise SystemExit(f"Start: wrong reply {response.json()}")
    return times[WARM_UP_REQUESTS:]


def _time(case: Case, requests: int) -> list[float]:
    client = Client(headers={"host": "localhost"})
    client.force_login(User.objects.get(username=case.username))
    times = []
    for _ in range(WARM_UP_REQUESTS + requests):
        started = time.perf_counter()
        response = client.get(f"/api/v1/{case.path}")
        times.append(1000 * (time.perf_counter() - started))
        reply = response.json()
        if response.status_code != 200 or (case.rank and reply["me"]["rank"] != case.rank):
            raise SystemExit(f"{case.name}: wrong reply {reply.get('me', reply)}")
    return times[WARM_UP_REQUESTS:]
