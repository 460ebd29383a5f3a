"""Chooses the language of a request, and writes dates and numbers in the language in use."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from datetime import date
from functools import lru_cache

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils import formats, translation
from django.utils.cache import patch_vary_headers
from django.utils.functional import lazy

ENGLISH = "en"
# These are for staff and programmers, or hold no sentence.
ENGLISH_PATHS = ("/admin/", "/api/docs", "/api/v1/schema", "/static/")
# Django reads less than this, and a longer one would only fill the cache.
HEADER_LENGTH = 1000
# Django writes a tag in lower case.
TAGS = {tag.lower(): tag for tag in settings.YUKON_LANGUAGES}


def follow_browser(
    get_response: Callable[[HttpRequest], HttpResponseBase],
) -> Callable[[HttpRequest], HttpResponseBase]:
    """The account's language takes over once a view knows the caller, which saves a query."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path.startswith(ENGLISH_PATHS):
            return get_response(request)
        translation.activate(asked_for(request.META.get("HTTP_ACCEPT_LANGUAGE", "")))
        try:
            response = get_response(request)
        finally:
            translation.deactivate()
        patch_vary_headers(response, ["Accept-Language"])
        return response

    return middleware


def asked_for(accept_language: str) -> str:
    """The nearest language to those that the header lists, or English."""
    return _nearest(accept_language[:HEADER_LENGTH])


@lru_cache(1000)
def _nearest(accept_language: str) -> str:
    # A request of its own, since Django would let a cookie overrule the header.
    request = HttpRequest()
    request.META["HTTP_ACCEPT_LANGUAGE"] = accept_language
    return TAGS[translation.get_language_from_request(request)]


def use_language(tag: str) -> None:
    """For the rest of this request. An empty tag, or one no longer offered, changes nothing."""
    if tag in settings.YUKON_LANGUAGES:
        translation.activate(tag)


def speaking(tag: str) -> AbstractContextManager[None]:
    """For what somebody else will read. An empty tag keeps the language in use."""
    return translation.override(tag if tag in settings.YUKON_LANGUAGES else language_in_use())


def language_in_use() -> str:
    return TAGS.get(translation.get_language(), ENGLISH)


def _fill(sentence: object, **places: object) -> str:
    return str(sentence) % places


# For a lazy sentence with places, which `%` would translate at once.
fill_lazy = lazy(_fill, str)


def long_date(day: date) -> str:
    return formats.date_format(day, "j F Y" if language_in_use() == ENGLISH else "DATE_FORMAT")


def number(value: int) -> str:
    return formats.number_format(value, force_grouping=True)
