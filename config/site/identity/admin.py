from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from config.base.admin.log import history_of
from config.base.admin.model_admin import HISTORY_LENGTH, AdminWithActs
from config.site.identity import acts
from config.site.identity.logos import logo_url
from config.site.identity.models import Identity, current


@admin.register(Identity)
class IdentityAdmin(AdminWithActs[Identity]):
    """There is one site, so one page stands for both its list and its row."""

    list_acts = (
        *(acts.Describe, acts.SetLogo, acts.RemoveLogo),
        *(acts.Announce, acts.EndAnnouncement, acts.WritePrivacy, acts.WriteTerms),
    )

    def changelist_view(self, request: HttpRequest, *_: Any, **__: Any) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        identity = current()
        context = {
            "title": "Site",
            "site": identity,
            "logo": logo_url(identity),
            "history": history_of(identity)[:HISTORY_LENGTH],
        }
        return self.render(request, "admin/identity.html", **context)

    change_view = changelist_view
