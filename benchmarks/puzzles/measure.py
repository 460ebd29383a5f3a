"""Each part prints its figures, and says whether they meet its target."""

import random
import time
from collections import defaultdict
from pathlib import Path
from statistics import correlation, fmean, quantiles
from tempfile import TemporaryDirectory
from typing import Any

from django.core.management import call_command
from django.db import connection
from django.test import Client

from accounts.models import User
from benchmarks.load.percentiles import print_percentiles
from games import engine
from games.puzzles.answers import next_puzzle, rating_of, take_answer
from games.puzzles.choices import effect_of, gaps
from games.puzzles.mining import mine
from games.puzzles.models import PUZZLE_VARIANTS, RIGHT_WITHIN, Answer, Puzzle
from games.rules import parse_move
from tests.support.client import Client as HttpClient
from tests.support.site import Site

MINING_SECONDS = 2
FRESH_SAMPLES = 2000
STILL_RIGHT = 0.99

STORED = 100_000
# The keen player has answered this many, all of them those nearest to their own rating.
KEEN_ANSWERS = 10_000
ROUNDS = 200
ROUTE_MS = 100

STRENGTHS = range(600, 2001, 100)
SIMULATED_PUZZLES = 400
SIMULATED_ANSWERS = 150
LEAST_CORRELATION = 0.9

FIRST_PUZZLE_SECONDS = 60


def _mined(variant: str) -> Puzzle:
    puzzle = mine(variant)
    assert puzzle
    return puzzle


def mining(variant: str, count: int) -> bool:
    started = time.process_time()
    puzzles = [_mined(variant) for _ in range(count)]
    seconds = (time.process_time() - started) / count
    toss_ups = sum(puzzle.is_toss_up for puzzle in puzzles)
    print(f"{variant}: {seconds:.2f} CPU seconds a puzzle. {toss_ups} of {count} are toss-ups.")
    right = alike = 0
    for puzzle in puzzles:
        start = puzzle.start
        odds = engine.odds(start, samples=FRESH_SAMPLES, seed=random.getrandbits(64))
        is_right = {
            effect_of(start, choice.moves): gap <= RIGHT_WITHIN
            for choice, gap in zip(odds.choices, gaps(odds), strict=True)
        }
        agree = [
            is_right[effect_of(start, [parse_move(move) for move in choice["moves"]])]
            == (choice["reason"] is None)
            for choice in puzzle.stored_choices
        ]
        right += agree[0]
        alike += all(agree)
    print(
        f"On {FRESH_SAMPLES} fresh arrangements the best choice is still right in {right} of "
        f"{count}, and every choice is judged the same in {alike}.",
        flush=True,
    )
    return right >= STILL_RIGHT * count and (variant != "kings" or seconds < MINING_SECONDS)


def _store_copies(originals: list[Puzzle], ratings: list[float]) -> list[Puzzle]:
    call_command("migrate", verbosity=0)
    copies = [
        Puzzle(variant=one.variant, position=one.position, choices=one.choices, rating=rating)
        for one, rating in zip(random.choices(originals, k=len(ratings)), ratings, strict=True)
    ]
    return Puzzle.objects.bulk_create(copies, batch_size=2000)


def routes() -> bool:
    """Each request goes through every middleware, one at a time and without a socket."""
    ratings = [random.gauss(1100, 300) for _ in range(STORED)]
    puzzles = _store_copies([_mined("kings") for _ in range(5)], ratings)
    by_code = {puzzle.code: puzzle for puzzle in puzzles}
    users = {name: User.objects.create(username=name) for name in ("new", "keen")}
    nearest = sorted(puzzles, key=lambda puzzle: abs(puzzle.rating - 1000))[:KEEN_ANSWERS]
    answers = (Answer(player=users["keen"].player, puzzle=each, rating=1000) for each in nearest)
    Answer.objects.bulk_create(answers, batch_size=2000)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")

    seconds: dict[str, list[float]] = defaultdict(list)
    cpu: dict[str, list[float]] = defaultdict(list)
    for name, user in users.items():
        client = Client(SERVER_NAME="localhost")
        client.force_login(user)

        def timed(kind: str, address: str, body: object, client: Client = client) -> Any:
            started, cpu_started = time.perf_counter(), time.process_time()
            reply = client.post(f"/api/v1/puzzles/{address}", body, "application/json")
            seconds[kind].append(time.perf_counter() - started)
            cpu[kind].append(time.process_time() - cpu_started)
            assert reply.status_code == 200, reply.content
            return reply.json()

        for number in range(ROUNDS):
            code = timed(f"next, {name} player", "next", {"variant": "kings"})["id"]
            moves = by_code[code].stored_choices[-(number % 2)]["moves"]
            timed(f"answer, {name} player", f"{code}/answer", {"moves": moves})
    print_percentiles(seconds)
    print_percentiles({f"CPU of {kind}": times for kind, times in cpu.items()})
    return all(1000 * quantiles(times, n=20)[-1] < ROUTE_MS for times in seconds.values())


def ratings() -> bool:
    """Puzzles are chosen and rated as on the site, and all start at the same rating.

    A player who does not see the best move guesses.
    """
    original = next(each for each in iter(lambda: _mined("hard"), None) if not each.is_toss_up)
    puzzles = _store_copies([original], [1000] * SIMULATED_PUZZLES)
    difficulty = {puzzle.pk: random.uniform(400, 2200) for puzzle in puzzles}
    players = {each: User.objects.create(username=f"p{each}").player for each in STRENGTHS}
    for _ in range(SIMULATED_ANSWERS):
        for strength, player in random.sample(list(players.items()), len(players)):
            puzzle = next_puzzle(player, "hard")
            assert puzzle
            sees = random.random() < 1 / (1 + 10 ** ((difficulty[puzzle.pk] - strength) / 400))
            choice = puzzle.stored_choices[0] if sees else random.choice(puzzle.stored_choices)
            take_answer(player, puzzle, [parse_move(move) for move in choice["moves"]])
    found = [rating_of(player).rating for player in players.values()]
    by_rank = sorted(found)
    order = correlation(range(len(found)), [by_rank.index(rating) for rating in found])
    rated = list(Puzzle.objects.filter(pk__in=difficulty, answered__gt=0))
    fit = correlation([difficulty[each.pk] for each in rated], [each.rating for each in rated])
    print("\nStrength and rating:", *(f"{a}:{b:.0f}" for a, b in zip(players, found, strict=True)))
    print(
        f"Players' rank correlation is {order:.2f}. Puzzles' correlation is {fit:.2f}, "
        f"after {fmean(each.answered for each in rated):.1f} answers each."
    )
    return order >= LEAST_CORRELATION


def start() -> bool:
    """A new site with the default settings, from its first healthy reply."""
    defaults = dict.fromkeys(("POOL_SIZE", "FAIR_SHARE", "PREPARED_ODDS", "PAST_DAYS"), "")
    variables = {f"YUKON_{name}": value for name, value in defaults.items()}
    with TemporaryDirectory() as folder, Site(Path(folder), **variables) as site:
        started, client = time.monotonic(), HttpClient(site.port)
        waits: dict[str, float] = {}
        while len(waits) < len(PUZZLE_VARIANTS) and time.monotonic() < started + 300:
            time.sleep(1)
            for variant in set(PUZZLE_VARIANTS) - set(waits):
                if client.post("/api/v1/puzzles/next", {"variant": variant}).status == 200:
                    waits[variant] = time.monotonic() - started
    print("\nSeconds to a new site's first puzzle:", *(f"{v} {s:.0f}" for v, s in waits.items()))
    return len(waits) == len(PUZZLE_VARIANTS) and max(waits.values()) < FIRST_PUZZLE_SECONDS
