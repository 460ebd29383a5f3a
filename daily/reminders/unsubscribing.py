"""The link in each mail, which needs no login."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from daily.reminders import choices
from daily.reminders.models import Subscriber


# A mail program posts here without a cookie (RFC 8058). The token is the proof.
@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """A GET only asks, since mail scanners open every link."""
    subscriber = Subscriber.objects.select_related("player").filter(token=token).first()
    if subscriber and request.method == "POST":
        choices.stop_mail(subscriber.player)
        subscriber.by_mail = False
    status = 200 if subscriber else 404
    return render(request, "reminders/unsubscribe.html", {"subscriber": subscriber}, status=status)
