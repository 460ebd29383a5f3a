"""Friendly names for guests."""

from collections.abc import Collection
from itertools import product

MOODS = (
    *("Bold", "Brave", "Breezy", "Bright", "Calm", "Cheery", "Clever", "Cosy", "Daring", "Eager"),
    *("Frosty", "Golden", "Jolly", "Keen", "Lucky", "Merry", "Nimble", "Plucky", "Snowy", "Sunny"),
)
ANIMALS = (
    *("Bear", "Beaver", "Bison", "Caribou", "Eagle", "Elk", "Falcon", "Fox", "Hare", "Husky"),
    *("Lynx", "Marten", "Moose", "Otter", "Owl", "Pika", "Raven", "Salmon", "Swan", "Wolf"),
)
NAMES = [f"{mood} {animal}" for mood, animal in product(MOODS, ANIMALS)]
# Shares no factor with the number of names, and changes both words at each step.
STRIDE = 147


def guest_name(player_id: int, taken: Collection[str] = ()) -> str:
    """The same in every lobby, unless someone there has it."""
    choices = (NAMES[(player_id + step) * STRIDE % len(NAMES)] for step in range(len(NAMES)))
    return next(name for name in choices if name not in taken)
