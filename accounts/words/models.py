"""Words that staff list. A reserved one may not be a whole name, nor a forbidden one any part."""

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext

from accounts import names


class Word(models.Model):
    class Rule(models.TextChoices):
        RESERVED = "reserved"
        FORBIDDEN = "forbidden"

    id = models.BigAutoField(primary_key=True)
    text = models.CharField("word", max_length=names.MAX_LENGTH)
    rule = models.CharField(max_length=16, choices=Rule)
    spelling_key = models.TextField(unique=True, editable=False)
    shape_key = models.TextField(editable=False)

    class Meta:
        default_permissions = ("view", "change")

    def __str__(self) -> str:
        return self.text


def keys_of(text: str) -> tuple[str, str]:
    """The name's two keys, without the signs that could break a word up. Spaces stay."""
    return _letters(names.spelling_key(text)), _letters(names.shape_key(text))


def check_words(name: str) -> None:
    """For a name that a player chooses. Staff may give any."""
    spelling, shape = keys_of(name)
    for text, rule, *keys in Word.objects.values_list("text", "rule", "spelling_key", "shape_key"):
        for word, key in zip(keys, (spelling, shape), strict=True):
            if rule == Word.Rule.RESERVED and word == key.replace(" ", ""):
                raise ValidationError(
                    gettext("That name is reserved. Choose another."), "reserved_name"
                )
            if rule == Word.Rule.FORBIDDEN and word in key:
                raise ValidationError(
                    gettext("This site allows no name with “%(word)s” in it. Choose another."),
                    "forbidden_word",
                    {"word": text},
                )


def _letters(key: str) -> str:
    return "".join(char for char in key if char.isalnum() or char == " ")
