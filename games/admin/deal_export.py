from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header

from config.base.admin.display import counted
from config.base.admin.log import log
from games.admin.table import note_seen
from games.deals import sightings
from games.deals.files import MAX_DEALS
from games.deals.importing import exportable
from games.models import Deal


@admin.action(description="Export as a text file", permissions=["view"])
def export(
    _: admin.ModelAdmin[Deal], request: HttpRequest, chosen: QuerySet[Deal]
) -> HttpResponse | None:
    """A file that reads back as it is: one variant, and no more than a file may hold."""
    rows = list(exportable(chosen).defer("line")[: MAX_DEALS + 1])
    secret = sightings.secret_fingerprints()
    deals = [deal for deal in rows if deal.fingerprint not in secret]
    if len(rows) > MAX_DEALS:
        problem = f"A file may hold at most {MAX_DEALS:,} deals. Choose fewer."
    elif not deals:
        problem = "Boards that have not closed, and players' own positions, cannot be exported."
    elif len({deal.variant for deal in deals}) > 1:
        problem = "A file holds deals of one variant. Filter by variant first."
    else:
        return _download(request, deals, left_out=len(rows) - len(deals))
    messages.error(request, problem)
    return None


def _download(request: HttpRequest, deals: list[Deal], left_out: int) -> HttpResponse:
    note_seen(request, [deal.pk for deal in deals])
    others = f" and {counted(len(deals) - 1, 'other deal')}" if deals[1:] else ""
    log(request, deals[:1], f"Exported this{others}.")
    lines = [deal.position for deal in deals]
    if left_out:
        lines.append(f"# Left out, as secret until they close: {counted(left_out, 'board')}.")
    name = content_disposition_header(True, f"{deals[0].variant}-deals.txt")
    return HttpResponse(
        "\n".join(lines) + "\n", "text/plain; charset=utf-8", headers={"Content-Disposition": name}
    )
