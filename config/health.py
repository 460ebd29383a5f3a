from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse

from config.base.errors import Refusal
from games.models import Game


def ready(request: HttpRequest) -> JsonResponse:
    try:
        Game.objects.exists()
    except DatabaseError:
        return Refusal("unavailable", "The database is not ready.", 503, retry_after=2).reply()
    return JsonResponse({"status": "ok"})
