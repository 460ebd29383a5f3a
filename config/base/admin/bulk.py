"""Runs an act on the rows that were ticked in a list."""

from collections.abc import Callable

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from config.base.admin.acts import OWN, Act, M
from config.base.admin.lists import MAX_COUNTED


def act_on_many(
    request: HttpRequest, act: type[Act[M]], chosen: QuerySet[M], run: Callable[..., HttpResponse]
) -> HttpResponse:
    back = request.get_full_path()
    rows = list(chosen[: MAX_COUNTED + 1])
    if len(rows) > MAX_COUNTED:
        messages.error(request, f"Choose at most {MAX_COUNTED:,} at a time.")
        return HttpResponseRedirect(back)
    fitting = [row for row in rows if act.applies(row)]
    subjects = [row for row in fitting if not act.is_barred(request, row)]
    if not subjects:
        none = f"“{act.label}” applies to none of those chosen."
        messages.warning(request, OWN if fitting else none)
        return HttpResponseRedirect(back)
    # The form posts the list's choice back to the list, which calls this again.
    names = ("action", "select_across", "_selected_action")
    choice = [(name, value) for name in names for value in request.POST.getlist(name)]
    form = act(request, subjects, is_sent=is_filled_in(request))
    if len(subjects) < len(fitting):
        form.note = f"Yours are left out. {OWN}"
    return run(form, back, choice=choice, skipped=len(rows) - len(fitting))


def is_filled_in(request: HttpRequest) -> bool:
    """False for the list's own request, which only asks for the form."""
    return "why" in request.POST or "ticket" in request.POST
