"""Which usernames are allowed, and when two of them count as the same name."""

import re
import unicodedata
from functools import cache

from confusable_homoglyphs.confusables import confusables_data
from django.core.exceptions import ValidationError
from django.utils.translation import gettext, gettext_lazy

MAX_LENGTH = 40
TAKEN = gettext_lazy("That name, or one that looks just like it, is taken.")

ALPHABETS_WITH_TWINS = {"LATIN", "GREEK", "CYRILLIC"}
ACCENTS = re.compile("[\u0300-\u036f]")
# Unicode files these under letters and marks, yet they draw nothing.
INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)
# The zero-width non-joiner and joiner are part of spelling in Arabic script, in the scripts of
# South Asia, and in Myanmar, Khmer and Mongolian.
JOINERS = "\u200c\u200d"
JOINING_SCRIPTS = re.compile("[\u0620-\u0dff\u1000-\u109f\u1780-\u18af]")
VIRAMA = 9
# Left out of the keys: the joiners, and what `isolate` adds to a name that may then be copied.
IGNORED = re.compile(f"[{JOINERS}\u2068\u2069]")
# A consonant, a virama and a joiner are drawn just like these: Malayalam's chillus, Bengali's
# khanda ta and Marathi's eyelash ra.
JOINED_TWINS = {
    "ണ്\u200d": "ൺ",
    "ന്\u200d": "ൻ",
    "ര്\u200d": "ർ",
    "ല്\u200d": "ൽ",
    "ള്\u200d": "ൾ",
    "ക്\u200d": "ൿ",
    "ত্\u200d": "ৎ",
    "र्\u200d": "ऱ्",
}


def validate_name(name: str) -> None:
    if len(name) > MAX_LENGTH:
        raise ValidationError(
            gettext("A name may have at most %(limit)s characters.") % {"limit": MAX_LENGTH},
            "max_length",
        )
    drawn = (char for at, char in enumerate(name) if not _is_fitting_joiner(name, at))
    kinds = "".join("." if char in "._-" else unicodedata.category(char)[0] for char in drawn)
    if len(words := name.split()) > 1:
        validate_name(joined := "_".join(words))
        raise ValidationError(
            gettext("A name cannot have spaces. Try %(name)s.") % {"name": joined}, "invalid"
        )
    # Letters (with at most three marks each), numbers, and the three signs.
    if not re.fullmatch(r"(LM{0,3}|N|\.)+", kinds) or INVISIBLE.search(name):
        raise ValidationError(gettext("A name may have only letters, digits and . _ -"), "invalid")
    if kinds[0] == ".":
        raise ValidationError(gettext("A name must start with a letter or a digit."), "invalid")
    alphabets = {unicodedata.name(char, "").partition(" ")[0] for char in name}
    if len(alphabets & ALPHABETS_WITH_TWINS) > 1:
        raise ValidationError(
            gettext("A name may not mix Latin, Greek and Cyrillic letters."), "invalid"
        )


def _is_fitting_joiner(name: str, at: int) -> bool:
    """One between two letters of a script that uses it, or after a virama, which can end a word."""
    before, after = name[:at][-1:], name[at + 1 : at + 2]
    if name[at] not in JOINERS or not JOINING_SCRIPTS.match(before):
        return False
    return unicodedata.combining(before) == VIRAMA or bool(JOINING_SCRIPTS.match(after))


def can_be_looked_up(name: str) -> bool:
    """False for text that no name holds and a database may refuse, such as a null."""
    return IGNORED.sub("", name).isprintable()


# One key cannot serve. A capital I is the same letter as i and looks like l, so a single key
# would make "mail" and "mall" one name. Two names clash when either of their keys is equal.


def spelling_key(name: str) -> str:
    """Equal for names that differ in case, and then in look-alikes: "Ivan" and "ivan"."""
    return _plain(unicodedata.normalize("NFKC", name).casefold()).casefold()


def shape_key(name: str) -> str:
    """Equal for names that look alike as written, and then differ in case: "BiII" and "bill"."""
    return spelling_key(_plain(name))


def _plain(name: str) -> str:
    for joined, twin in JOINED_TWINS.items():
        name = name.replace(joined, twin)
    name = IGNORED.sub("", name)
    return ACCENTS.sub("", "".join(map(_plainest_twin, unicodedata.normalize("NFKD", name))))


@cache
def _plainest_twin(char: str) -> str:
    """The letter that Unicode's table of confusables says this character passes for."""
    # The table lists each pair both ways: a prototype has all its twins, a twin only the prototype.
    # Right-to-left letters come wrapped in direction marks.
    twins = confusables_data.get(char) or confusables_data.get(f"\u200e{char}\u200e", [])
    if len(twins) != 1:
        return char
    twin: str = twins[0]["c"]
    is_lone_pair = len(confusables_data.get(twin, [])) == 1
    return min(char, twin) if is_lone_pair else twin.strip("\u200e")
