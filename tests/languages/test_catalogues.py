"""Each catalogue has every sentence, translated, with the source's places and tags."""

import re
from collections import Counter

import pytest
from allauth.account.adapter import DefaultAccountAdapter
from django import forms
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.utils.translation import override, to_locale
from rest_framework import exceptions, serializers

from accounts.names import validate_name
from games.models import card_sign
from games.races import guest_names
from games.races.models import COMPUTER_NAMES, FORMER_PLAYER
from tests.languages.extract import TRANSLATED, read_catalogue, sentences
from tests.support.site import ROOT

# Places, a stray %, HTML tags, and Markdown's bold, code and link targets.
FIXED = re.compile(r"%\(\w+\)s|%|\{\w+\}|<[^>]*>|\*\*|`[^`]*`|\]\([^)]*\)|\bYUKON_[A-Z_]+")


@pytest.fixture(params=TRANSLATED, ids=lambda tag: f"lang_{to_locale(tag)}")
def tag(request):
    return request.param


@pytest.fixture(scope="module")
def in_source():
    return keys(sentences())


def keys(catalogue):
    return {(entry.context, entry.id) for entry in catalogue if entry.id}


def forms_of(text):
    return [text] if isinstance(text, str) else list(text)


def entries(tag):
    return [entry for entry in read_catalogue(tag) if entry.id]


def test_it_has_the_sentences_of_the_source(tag, in_source):
    assert keys(read_catalogue(tag)) == in_source, "Run: python -m tests.languages.extract"


def test_nothing_is_untranslated(tag):
    assert [one.id for one in entries(tag) if one.fuzzy or not all(forms_of(one.string))] == []


def test_translations_keep_the_places_and_tags(tag):
    differing = [
        text
        for entry in entries(tag)
        for text in filter(None, forms_of(entry.string))
        if Counter(FIXED.findall(text)) != Counter(FIXED.findall(forms_of(entry.id)[-1]))
    ]
    assert differing == []


def library_messages():
    """Those of Django, DRF and allauth that a request can bring about."""
    fields = {
        serializers.Field: "required null",
        serializers.BooleanField: "invalid",
        serializers.CharField: "invalid blank max_length",
        serializers.ChoiceField: "invalid_choice",
        serializers.DateField: "invalid",
        serializers.IntegerField: "invalid max_value min_value",
        serializers.ListField: "not_a_list empty max_length",
        serializers.Serializer: "invalid",
        serializers.TimeField: "invalid",
        serializers.UUIDField: "invalid",
        forms.Field: "required",
    }
    with pytest.raises(ValidationError) as weak:
        validate_password("123")
    messages = [
        *(kind.default_error_messages[key] for kind in fields for key in fields[kind].split()),
        *DefaultAccountAdapter.error_messages.values(),
        *forms.EmailField.default_validators[0].message.splitlines(),
        *weak.value.messages,
        exceptions.MethodNotAllowed.default_detail,
    ]
    return set(map(str, messages))


def test_the_libraries_messages_are_translated(tag):
    in_english = library_messages()
    with override(tag):
        assert library_messages() & in_english == set()


def test_racers_names_differ_and_no_username_can_pass_for_one(tag):
    with override(tag):
        names = [*map(guest_names.translated, guest_names.NAMES), str(FORMER_PLAYER)]
        names += map(str, COMPUTER_NAMES.values())
    assert len(set(names)) == len(names)
    for name in names:
        with pytest.raises(ValidationError):
            validate_name(name)


def test_a_card_in_a_sentence_has_the_letter_that_the_page_prints_on_it(tag):
    page = (ROOT / "frontend/src/language" / f"{tag}.po").read_text()
    letters = re.search(r'msgid "A J Q K"\nmsgstr "(.+)"', page)[1].split()
    with override(tag):
        signs = [card_sign(f"{rank}H") for rank in "AJQKT"]
    assert signs == [f"{letter}♥" for letter in [*letters, "10"]]
