"""A stored puzzle for tests, with the odds that the solver gives it."""

from functools import cache

from games import engine
from games.puzzles.choices import stored_choices
from games.puzzles.models import Puzzle
from games.rules import VARIANTS, parse_position

POSITION = (
    "- / KD QC JD TS 9H / KC QH JC TD 9S 8D 7D 6S 5D 4S 3D AS KH QS JH TC 9D 8S / - / - / "
    "8C 2H AC KS | 7H 6C 5H 4C 3H 2S AD QD JS TH 9C 8H 7S 6D 5S 4D 3C 2C AH 7C 6H 5C 4H 3S 2D / -"
)
HIDDEN = ["8C", "2H", "AC", "KS"]
# Its three choices, with odds of 1, 0.5 and 0.
RIGHT, WRONG, WORST = ["7H-3"], ["AS-6"], ["8S-2", "7D-2"]


@cache
def _choices():
    position = parse_position(VARIANTS["kings"], POSITION)
    return stored_choices(position, engine.odds(position))


def stored_puzzle(**fields):
    usual = {"variant": "kings", "position": POSITION, "choices": _choices()}
    return Puzzle.objects.create(**usual | fields)


def next_reply(client, variant="kings"):
    return client.post_json("/api/v1/puzzles/next", {"variant": variant})


def answer(client, puzzle, moves):
    return client.post_json(f"/api/v1/puzzles/{puzzle.code}/answer", {"moves": moves})
