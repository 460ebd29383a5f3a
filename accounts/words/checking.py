"""A reserved word may not be a whole name, and a forbidden one may not be any part of it."""

from django.core.exceptions import ValidationError

from accounts import names
from accounts.words.models import Word


def keys_of(text: str) -> tuple[str, str]:
    """The name's two keys, without the signs that could break a word up. Spaces stay."""
    return _letters(names.spelling_key(text)), _letters(names.shape_key(text))


def check_words(name: str) -> None:
    """For a name that a player chooses. Staff may give any."""
    spelling, shape = keys_of(name)
    for text, rule, *keys in Word.objects.values_list("text", "rule", "spelling_key", "shape_key"):
        for word, key in zip(keys, (spelling, shape), strict=True):
            if rule == Word.Rule.RESERVED and word == key.replace(" ", ""):
                raise ValidationError("That name is reserved. Choose another.", "reserved_name")
            if rule == Word.Rule.FORBIDDEN and word in key:
                raise ValidationError(
                    "This site allows no name with “%(word)s” in it. Choose another.",
                    "forbidden_word",
                    {"word": text},
                )


def _letters(key: str) -> str:
    return "".join(char for char in key if char.isalnum() or char == " ")
