"""Failures outside any view: JSON under the API, a plain page elsewhere."""

import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from config.base import errors
from config.base.errors import Refusal
from config.base.http.middleware import API_PREFIXES


def show(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    if request.path.startswith(API_PREFIXES):
        return refusal.reply()
    page = render_to_string("error.html", {"detail": refusal.detail})
    headers = {"Retry-After": refusal.retry_after} if refusal.retry_after else {}
    return HttpResponse(page, status=refusal.status, headers=headers)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    detail = "The request's size or encoding is not one that this site accepts."
    return show(request, Refusal("bad_request", detail))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return show(request, errors.csrf_failed(reason))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return show(request, Refusal("forbidden", "Your account may not do this.", 403))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return show(request, errors.not_found())


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(sys.exception(), OperationalError | InterfaceError):
        return show(request, errors.database_unavailable())
    return show(request, Refusal("server_error", "Something went wrong on our side.", 500))
