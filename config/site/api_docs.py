"""The OpenAPI schema, and a page to browse it that loads nothing from elsewhere."""

import json
import threading
from functools import cache

from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import ensure_csrf_cookie
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.views import SpectacularSwaggerSplitView

from config.base.api import DATA_POLICY
from config.base.errors import ApiError

# drf-spectacular keeps its state on objects that all threads share.
_generating = threading.Lock()


@cache
def _schema_text() -> str:
    """Made once, since it takes far longer than any other reply."""
    return json.dumps(SchemaGenerator().get_schema(public=True))  # type: ignore[no-untyped-call]


def schema(request: HttpRequest) -> HttpResponse:
    if request.method not in ("GET", "HEAD"):
        return ApiError("method_not_allowed", "The schema can only be read.", 405).reply()
    with _generating:
        text = _schema_text()
    return HttpResponse(text, content_type="application/json", headers=DATA_POLICY)


class _SwaggerView(SpectacularSwaggerSplitView):
    template_name = "api_docs.html"


# Swagger UI's style sheet holds its icons as data: addresses.
browser = csp_update({"img-src": ["'self'", "data:"]})(ensure_csrf_cookie(_SwaggerView.as_view()))
