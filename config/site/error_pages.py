"""Failures outside any view: JSON under the API, a plain page elsewhere."""

import errno
import sqlite3
import sys

import psycopg
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext

from accounts.access import use_account_language
from config.base import errors
from config.base.errors import ApiError
from config.base.languages import language_in_use
from config.base.middleware import API_PREFIXES


def show(request: HttpRequest, error: ApiError) -> HttpResponse:
    if request.path.startswith(API_PREFIXES):
        return error.reply()
    page = render_to_string("error.html", {"detail": error.detail, "language": language_in_use()})
    headers = {"Retry-After": error.retry_after} if error.retry_after else {}
    return HttpResponse(page, status=error.status, headers=headers)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    detail = gettext("The request's size or encoding is not one that this site accepts.")
    return show(request, ApiError("bad_request", detail))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    use_account_language(request)
    return show(request, errors.csrf_failed(reason))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return show(request, ApiError("forbidden", gettext("Your account may not do this."), 403))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    use_account_language(request)
    return show(request, errors.not_found())


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    if _is_disk_full(error):
        return show(request, errors.disk_full())
    if isinstance(error, OperationalError | InterfaceError):
        return show(request, errors.database_unavailable())
    return show(request, ApiError("server_error", gettext("The server had an error."), 500))


def _is_disk_full(error: BaseException | None) -> bool:
    """Django raises its own error from the driver's."""
    match error:
        case sqlite3.OperationalError():
            return error.sqlite_errorcode == sqlite3.SQLITE_FULL
        case OSError():
            return error.errno in (errno.ENOSPC, errno.EDQUOT)
        case psycopg.errors.DiskFull():
            return True
    return error is not None and _is_disk_full(error.__cause__)
