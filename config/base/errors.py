"""Errors with a code, and the one shape in which the API reports them."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.http import Http404, JsonResponse
from django.utils.translation import gettext, gettext_lazy
from django_stubs_ext import StrOrPromise
from rest_framework.exceptions import APIException, ValidationError
from rest_framework.utils.encoders import JSONEncoder


class ApiError(Exception):
    """A request that will not be carried out. `detail` is a sentence for the person asking."""

    def __init__(
        self,
        code: str,
        detail: StrOrPromise,
        status: int = 400,
        *,
        retry_after: int = 0,
        **extra: Any,
    ) -> None:
        super().__init__(detail)
        self.code = code
        self._detail = detail
        self.status = status
        self.retry_after = retry_after
        self.extra = extra

    @property
    def detail(self) -> str:
        return str(self._detail)

    def reply(self) -> JsonResponse:
        body = {"code": self.code, "detail": self.detail, **self.extra}
        response = JsonResponse(body, JSONEncoder, status=self.status)
        if self.retry_after:
            response["Retry-After"] = str(self.retry_after)
        return response


def not_found(detail: StrOrPromise = "") -> ApiError:
    return ApiError("not_found", detail or gettext("There is nothing at this address."), 404)


def csrf_failed(reason: object) -> ApiError:
    return ApiError(
        "csrf_failed", gettext("The CSRF check failed: %(reason)s") % {"reason": reason}, 403
    )


def database_unavailable() -> ApiError:
    detail = gettext("The database is not answering. Nothing was lost; try again in a moment.")
    return ApiError("unavailable", detail, 503, retry_after=2)


def disk_full() -> ApiError:
    detail = gettext_lazy(
        "The server's disk is full, so this was not saved. Nothing else was lost."
    )
    return ApiError("disk_full", detail, 503, retry_after=30)


def reply_to_exception(error: Exception, context: Mapping[str, Any]) -> JsonResponse | None:
    if isinstance(error, ApiError):
        return error.reply()
    if isinstance(error, ValidationError):
        return ApiError("invalid_request", next(_sentences(error.detail))).reply()
    if isinstance(error, APIException):
        return ApiError(error.default_code, str(error.detail), error.status_code).reply()
    if isinstance(error, Http404):
        return not_found().reply()
    return None


def _sentences(detail: object, field: str = "") -> Iterator[str]:
    """Flatten DRF's nested messages, each led by the path of its field."""
    if isinstance(detail, dict):
        for name, inner in detail.items():
            path = field if name == "non_field_errors" else f"{field}.{name}".lstrip(".")
            yield from _sentences(inner, path)
    elif isinstance(detail, list):
        for inner in detail:
            yield from _sentences(inner, field)
    else:
        yield f"{field}: {detail}" if field else str(detail)
