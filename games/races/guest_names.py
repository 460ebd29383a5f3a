"""Names for guests in a race. Each is stored in English, and shown in its reader's language."""

from collections.abc import Collection
from itertools import product

from django.utils.translation import gettext, gettext_noop

MOODS = (
    # Translators: A guest's name is any of 20 adjectives and any of 20 animals. Choose animals of
    # one gender, even if they are other animals, and use no word twice.
    gettext_noop("Bold"),
    gettext_noop("Brave"),
    gettext_noop("Breezy"),
    gettext_noop("Bright"),
    gettext_noop("Calm"),
    gettext_noop("Cheery"),
    gettext_noop("Clever"),
    gettext_noop("Cosy"),
    gettext_noop("Daring"),
    gettext_noop("Eager"),
    gettext_noop("Frosty"),
    gettext_noop("Golden"),
    gettext_noop("Jolly"),
    gettext_noop("Keen"),
    gettext_noop("Lucky"),
    gettext_noop("Merry"),
    gettext_noop("Nimble"),
    gettext_noop("Plucky"),
    gettext_noop("Snowy"),
    gettext_noop("Sunny"),
)
ANIMALS = (
    gettext_noop("Bear"),
    gettext_noop("Beaver"),
    gettext_noop("Bison"),
    gettext_noop("Caribou"),
    gettext_noop("Eagle"),
    gettext_noop("Elk"),
    gettext_noop("Falcon"),
    gettext_noop("Fox"),
    gettext_noop("Hare"),
    gettext_noop("Husky"),
    gettext_noop("Lynx"),
    gettext_noop("Marten"),
    gettext_noop("Moose"),
    gettext_noop("Otter"),
    gettext_noop("Owl"),
    gettext_noop("Pika"),
    gettext_noop("Raven"),
    gettext_noop("Salmon"),
    gettext_noop("Swan"),
    gettext_noop("Wolf"),
)
NAMES = [f"{mood} {animal}" for mood, animal in product(MOODS, ANIMALS)]
# Shares no factor with the number of names, and changes both words at each step.
STRIDE = 147


def guest_name(player_id: int, taken: Collection[str] = ()) -> str:
    """A guest's name, which is the same in every lobby unless it is taken there."""
    choices = (NAMES[(player_id + step) * STRIDE % len(NAMES)] for step in range(len(NAMES)))
    return next(name for name in choices if name not in taken)


def translated(name: str) -> str:
    mood, _, animal = name.partition(" ")
    # Translators: A guest's name. Keep a space in it, so that no username can pass for it.
    return gettext("%(adjective)s %(animal)s") % {
        "adjective": gettext(mood),
        "animal": gettext(animal),
    }
