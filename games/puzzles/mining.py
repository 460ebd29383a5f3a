"""Finds puzzles by playing new deals. None of this is for a request or a transaction."""

import math
import random
import time

from games import engine
from games.deals.store import shuffle
from games.engine import Choice, Odds
from games.help.hints import most_promising_move
from games.puzzles.choices import effect_of, gaps, stored_choices
from games.puzzles.models import FIRST_RATING, Puzzle
from games.rules import Position, play
from games.rules.position import Sight

# In a clear position, each choice is within CLOSE of the best odds or at least FAR behind.
CLOSE = 0.02
FAR = 0.15
LEAST_BEST = 0.5

# Each test has fresh arrangements: how many, and what then counts as close. Most positions fail
# the first, which costs little. The last is the rule itself, and its odds are stored.
SAMPLES = 400
TESTS = ((8, FAR), (32, 0.07), (100, 0.03), (SAMPLES, CLOSE))
NODES_A_SAMPLE = 3000
NODES_FOR_THE_DEAL = 5000
# The solver leaves out arrangements that it cannot settle, which would bias the odds.
MOST_UNSETTLED = 0.01
# With fewer hidden cards, nearly every move wins.
FEWEST_HIDDEN = 2

# Where half of the choices are right, a guess does well. Those puzzles are kept for low ratings.
TOSS_UP_CEILING = FIRST_RATING - 100
# The share of games that are searched for them.
TOSS_UP_GAMES = 0.1


def mine(variant: str, deadline: float = math.inf) -> Puzzle | None:
    """An unsaved puzzle, or None if there is none by this time of `time.monotonic`."""
    while time.monotonic() < deadline:
        if puzzle := _search_game(shuffle(variant), deadline):
            return puzzle
    return None


def _search_game(position: Position, deadline: float) -> Puzzle | None:
    """Play at random without throwing the win away. One puzzle a deal, so that no two are alike."""
    allows_toss_up = random.random() < TOSS_UP_GAMES
    while sum(position.face_down) >= FEWEST_HIDDEN and time.monotonic() < deadline:
        real = engine.odds(position, seen=Sight(position).unseen, nodes=NODES_FOR_THE_DEAL)
        winning = [choice for choice in real.choices if choice.share]
        if not winning:
            return None
        losing = [choice for choice in real.choices if not choice.share]
        # The real deal is one arrangement, and a free first test.
        is_promising = len(losing) >= (1 if allows_toss_up else 2)
        if is_promising and (puzzle := _puzzle_at(position, winning, allows_toss_up)):
            return puzzle
        # Putting off a contest for one place lets several traps gather in one position.
        contested = {effect_of(position, choice.moves)[1] for choice in losing}
        quiet = [each for each in winning if effect_of(position, each.moves)[1] not in contested]
        for move in random.choice(quiet or winning).moves:
            position = play(position, move)
    return None


def _puzzle_at(position: Position, winning: list[Choice], allows_toss_up: bool) -> Puzzle | None:
    for samples, close in TESTS:
        odds = measure(position, samples)
        if odds is None or not is_clear(odds, close):
            return None
        if not allows_toss_up and 2 * sum(gap < FAR for gap in gaps(odds)) == len(odds.choices):
            return None
    assert odds is not None
    # Whoever plays the position out with the best move can win it.
    if odds.choices[0].moves not in [choice.moves for choice in winning]:
        return None
    choices = stored_choices(position, odds)
    if choices is None:
        return None
    puzzle = Puzzle(variant=position.variant.name, position=str(position), choices=choices)
    puzzle.rating = _first_rating(puzzle)
    return puzzle


def measure(position: Position, samples: int = SAMPLES) -> Odds | None:
    """The odds on fresh arrangements, or None if they would take too long to settle."""
    odds = engine.odds(
        position,
        samples=samples,
        seed=random.getrandbits(64),
        nodes_in_all=samples * NODES_A_SAMPLE,
    )
    is_whole = odds.exact or odds.samples - odds.unsettled >= samples * (1 - MOST_UNSETTLED)
    return odds if is_whole and odds.choices else None


def is_clear(odds: Odds, close: float = CLOSE) -> bool:
    right = [gap for gap in gaps(odds) if gap < FAR]
    is_choice = 2 * len(right) <= len(odds.choices)
    return is_choice and max(right) <= close and odds.choices[0].share >= LEAST_BEST


def _first_rating(puzzle: Puzzle) -> float:
    """A guess, which players' answers soon correct."""
    choices = puzzle.stored_choices
    right = [choice["moves"] for choice in choices if choice["reason"] is None]
    is_obvious = [str(most_promising_move(puzzle.start))] in right
    shuffles = min(map(len, right)) - 1
    rating = 600 + 250 * math.log2(len(choices) / len(right))
    rating += 150 * min(shuffles, 3) + (0 if is_obvious else 250)
    return min(rating, TOSS_UP_CEILING) if puzzle.is_toss_up else rating
