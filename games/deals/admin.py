"""The admin's pages for deals and batches."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import UploadedFile
from django.db.models import Case, Count, Exists, F, OuterRef, Q, QuerySet, Value, When
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils.html import format_html
from django.utils.http import content_disposition_header
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from config.base import heartbeat
from config.base.admin.acts import Act, log
from config.base.admin.pages import AdminWithActs, badge, belonging_to, number_in, one_of, page_url
from config.base.errors import ApiError
from config.base.text import counted
from games.deals import batches
from games.deals.batches import exportable, import_deals
from games.deals.files import MAX_BYTES, MAX_DEALS, TOO_MANY_BYTES, DealFileError, TooLargeError
from games.deals.reveal import CardTableAdmin, note_seen, table_of
from games.deals.store import is_guarded, secret_fingerprints
from games.engine import GRADED_VARIANTS
from games.help.tasks import request_hints
from games.models import STOCKED, Batch, Deal, Game, Grade, Verdict, variant_choices

_UNUSED = STOCKED & ~Q(Exists(Game.objects.filter(deal=OuterRef("pk"))))
_FREE = Q(retired=False, scheduled=False, pooled=False)

USES = {
    "unused": ("Unused", _FREE & _UNUSED),
    "board": ("Daily board", Q(scheduled=True)),
    "pool": ("In a pool", Q(pooled=True)),
    "played": ("Dealt to players", _FREE & ~_UNUSED),
    "retired": ("Retired", Q(retired=True, scheduled=False)),
}
USE = Case(*(When(condition, then=Value(key)) for key, (_, condition) in USES.items()))


FAIRNESS = {
    "fair": ("Fair", Q(fair=True)),
    "unfair": ("Needs luck", Q(fair=False, fair_tested=True)),
    "untested": ("Not tested", Q(fair_tested=False, verdict=Verdict.WINNABLE)),
}

MAX_GENERATED = 1000
BUDGETS = [(10, "10 seconds"), (30, "30 seconds"), (120, "2 minutes")]
IS_A_BOARD = "A daily board's deal cannot be retired."
EXAMPLE = "8C / 4C | QD JD TH 2S 2D / …\n\nor seven lines:\n\n3D\n<JD> AS QH TD 7D 8C\n…"

# The rest of the import form, around a file of the largest size.
FORM_BYTES = 64 * 1024
VERDICTS = {key: (str(label), Q(verdict=key)) for key, label in Verdict.choices} | {
    "none": ("Not solved", Q(verdict=""))
}


def fairness_of(deal: Deal) -> str:
    """A key of FAIRNESS, or blank for a deal that is not proved winnable."""
    if deal.verdict != Verdict.WINNABLE:
        return ""
    return "fair" if deal.fair else "unfair" if deal.fair_tested else "untested"


def fairness_badge(deal: Deal) -> str:
    key = fairness_of(deal)
    return badge(FAIRNESS[key][0], key) if key else ""


def warning_about(deal: Deal) -> str:
    """A warning for staff who make this deal a board. Blank if it is fair."""
    mark = "the board will not be marked “No guessing needed”"
    return {
        "unfair": f"{deal} is not fair. Players may need a lucky guess to win it, so {mark}.",
        "untested": f"{deal} is not known to be fair. Unless it passes the test, {mark}.",
    }.get(fairness_of(deal), "")


class Generate(Act[Deal]):
    slug = "generate"
    label = "Generate deals"
    permission = "games.add_deal"
    explanation = "A worker shuffles until it has this many deals that are proved winnable."

    variant = forms.ChoiceField(choices=variant_choices)
    grade = forms.ChoiceField(
        choices=[("", "Any"), *Grade.choices],
        required=False,
        help_text="Only the games with face-down cards have grades.",
    )
    count = forms.IntegerField(label="How many", min_value=1, max_value=MAX_GENERATED, initial=10)
    fair = forms.BooleanField(
        label="Only fair deals",
        required=False,
        help_text="They need no guess. Each can take seconds to find, and a fierce one longer.",
    )

    def perform(self) -> str:
        variant, grade, count = (self.cleaned_data[name] for name in ("variant", "grade", "count"))
        title = dict(variant_choices())[variant]
        if grade and variant not in GRADED_VARIANTS:
            raise ApiError("no_grades", f"{title} has no grades. Choose Any.")
        batch = batches.generate(variant, grade, count, self.cleaned_data["fair"])
        kind = " ".join(
            filter(None, ["fair" * batch.fair, batch.get_grade_display().lower(), "deal"])
        )
        asked = f"Asked for {counted(count, kind)} of {title}."
        self.log([batch], asked)
        self.next_url = page_url(batch)
        return asked


class Import(Act[Deal]):
    slug = "import"
    label = "Import deals"
    permission = "games.add_deal"
    explanation = (
        "Paste or upload deals: one position a line, PySol's seven-line boards, or a spreadsheet "
        "saved as CSV. If any deal is wrong, none is stored. You know these cards, so you will "
        "play any board made from them unranked."
    )

    variant = forms.ChoiceField(choices=variant_choices)
    text = forms.CharField(
        label="Paste deals",
        required=False,
        strip=False,
        widget=forms.Textarea({"placeholder": EXAMPLE, "spellcheck": "false"}),
    )
    file = forms.FileField(
        label="Or upload a file", required=False, help_text=f"Up to 5 MB and {MAX_DEALS:,} deals."
    )
    # Reading a large file takes a second or two, for which no lock should be held.
    is_slow = True

    def perform(self) -> str:
        try:
            imported = import_deals(self.cleaned_data["variant"], self._content())
        except DealFileError as error:
            self.status = 413 if isinstance(error, TooLargeError) else 200
            raise ApiError("bad_file", f"{error} Nothing was stored.") from None
        note_seen(self.request, imported.deal_ids)
        if imported.batch:
            self.log([imported.batch], str(imported))
            self.next_url = page_url(imported.batch)
        elif len(imported.deal_ids) == 1:
            self.next_url = page_url(Deal(pk=imported.deal_ids[0]))
        return str(imported)

    def _content(self) -> bytes:
        text: str = self.cleaned_data["text"]
        file: UploadedFile | None = self.cleaned_data["file"]
        if bool(text.strip()) == bool(file):
            raise ApiError("no_deals", "Either paste deals or choose a file.")
        return file.read(MAX_BYTES + 1) if file else text.encode()


class DealAct(Act[Deal]):
    permission = "games.change_deal"

    def state_of(self, subject: Deal) -> object:
        return subject.verdict, subject.pending_seconds, subject.retired, subject.scheduled


class SolveAgain(DealAct):
    slug = "solve"
    label = "Solve again"
    explanation = "A worker searches for a win, or for proof that there is none."

    seconds = forms.TypedChoiceField(label="Time for each deal", choices=BUDGETS, coerce=int)

    @classmethod
    def applies(cls, subject: Deal) -> bool:
        return subject.verdict in ("", Verdict.UNKNOWN)

    def perform(self) -> str:
        seconds = self.cleaned_data["seconds"]
        batch = batches.solve(Batch.Kind.SOLVE, [deal.pk for deal in self.subjects], seconds)
        self.log([batch, *self.subjects], f"Asked for a search of {seconds} seconds.")
        self.next_url = page_url(batch)
        return f"{counted(len(self.subjects), 'deal')} will be solved again."


class Retire(DealAct):
    slug = "retire"
    label = "Retire"
    explanation = "A retired deal leaves its pool and cannot be scheduled. Games on it go on."

    @classmethod
    def applies(cls, subject: Deal) -> bool:
        return not subject.retired and not subject.scheduled

    def why_not(self, subject: Deal) -> str:
        return super().why_not(subject) if subject.retired else IS_A_BOARD

    def perform(self) -> str:
        free = Deal.objects.filter(pk__in=[deal.pk for deal in self.subjects], scheduled=False)
        retired = free.update(retired=True, retired_from_pool=F("pooled"), pooled=False)
        if retired < len(self.subjects):
            raise ApiError("deal_scheduled", IS_A_BOARD)
        self.log(self.subjects, "Retired.")
        return f"Retired {counted(len(self.subjects), 'deal')}."


class Restore(DealAct):
    slug = "restore"
    label = "Bring back"
    explanation = "The deal can be used again. One that left a pool unplayed goes back into it."

    @classmethod
    def applies(cls, subject: Deal) -> bool:
        return subject.retired

    def perform(self) -> str:
        deals = Deal.objects.filter(pk__in=[deal.pk for deal in self.subjects])
        for deal in deals.filter(retired_from_pool=True, games=None):
            deals.filter(pk=deal.pk).update(retired=False, pooled=True)
            request_hints(deal)
        deals.update(retired=False, retired_from_pool=False)
        self.log(self.subjects, "Brought back.")
        return f"Brought back {counted(len(self.subjects), 'deal')}."


@admin.action(description="Export as a text file", permissions=["view"])
def export(
    _: admin.ModelAdmin[Deal], request: HttpRequest, chosen: QuerySet[Deal]
) -> HttpResponse | None:
    """Download a file that can be imported: of one variant, and within the limit on deals."""
    rows = list(exportable(chosen).defer("line")[: MAX_DEALS + 1])
    secret = secret_fingerprints()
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


@admin.register(Deal)
class DealAdmin(CardTableAdmin[Deal]):
    list_display = (
        *("number", "variant", "finding", "difficulty", "fairness"),
        *("use", "source", "created_at"),
    )
    list_filter = (
        belonging_to(Batch, "batches"),
        one_of("use", USES),
        "variant",
        one_of("verdict", VERDICTS),
        "grade",
        one_of("fairness", FAIRNESS),
        "source",
    )
    ordering = ("-pk",)
    search_fields = ("code",)
    search_help_text = "Find a deal by its number, share code or link"
    actions = (export,)
    page_template = "admin/games/deal.html"
    list_acts = (Generate, Import)
    page_acts = bulk_acts = (SolveAgain, Retire, Restore)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Deal]:
        return super().get_queryset(request).annotate(use_key=USE)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Deal], search_term: str
    ) -> tuple[QuerySet[Deal], bool]:
        term = search_term.lower().strip(" /").rpartition("/")[2].removeprefix("deal").strip(" #")
        if not search_term:
            return queryset, False
        by_code = Deal.objects.filter(code=term).first()
        is_public = by_code is not None and not is_guarded(by_code)
        return queryset.filter(Q(code=term) if is_public else Q(pk=number_in(term))), False

    def get_urls(self) -> list[URLPattern]:
        view = csrf_exempt(self.admin_site.admin_view(csrf_exempt(self.import_view)))
        return [path("import/", view), *super().get_urls()]

    def import_view(self, request: HttpRequest) -> HttpResponse:
        """Checks the size before the CSRF token, since finding the token reads the whole body."""
        if not request.user.has_perm(Import.permission):
            raise PermissionDenied
        if number_in(request.META.get("CONTENT_LENGTH") or "") <= MAX_BYTES + FORM_BYTES:
            return csrf_protect(self.act_view)(request, Import)
        messages.error(request, f"{TOO_MANY_BYTES} Nothing was stored.")
        form = Import(request, [], is_sent=False)
        form.status = 413
        return self.run(form, self.url("changelist"))

    def deal_of(self, subject: Deal) -> Deal:
        return subject

    def page_context(self, request: HttpRequest, subject: Deal) -> dict[str, Any]:
        return {
            "table": table_of(request, subject),
            "verdict": self.finding(subject),
            "fairness": self.fairness(subject),
            "use": self.use(subject),
            "can_be_board": subject.verdict == Verdict.WINNABLE
            and vars(subject)["use_key"] in ("unused", "pool"),
        }

    @admin.display(description="deal")
    def number(self, deal: Deal) -> str:
        return f"Deal {deal.pk}"

    @admin.display(description="verdict")
    def finding(self, deal: Deal) -> str:
        if deal.pending_seconds is not None:
            return badge("Solving")
        return badge(deal.get_verdict_display() or "Not solved", deal.verdict or "none")

    @admin.display(description="grade")
    def difficulty(self, deal: Deal) -> str:
        return badge(deal.get_grade_display(), deal.grade) if deal.grade else ""

    def fairness(self, deal: Deal) -> str:
        return fairness_badge(deal)

    def use(self, deal: Deal) -> str:
        return USES[vars(deal)["use_key"]][0]


class Stop(Act[Batch]):
    slug = "stop"
    label = "Stop"
    permission = "games.change_deal"
    explanation = "Deals that are made or solved stay. The rest are not."

    @classmethod
    def applies(cls, subject: Batch) -> bool:
        return batches.progress_of(subject).is_working

    def state_of(self, subject: Batch) -> object:
        return subject.left_undone

    def perform(self) -> str:
        batches.stop(self.subject)
        self.log(self.subjects, "Stopped.")
        return f"Stopped {self.subject}."


@admin.register(Batch)
class BatchAdmin(AdminWithActs[Batch]):
    list_display = ("work", "progress", "created_at")
    list_title = "Background work"
    ordering = ("-pk",)
    page_template = "admin/games/batch.html"
    page_acts = (Stop,)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Batch]:
        return batches.with_counts(super().get_queryset(request))

    def page_context(self, request: HttpRequest, subject: Batch) -> dict[str, Any]:
        return {
            "title": self.work(subject),
            "progress": batches.progress_of(subject),
            "verdicts": subject.deals.order_by("-verdict")
            .values_list("verdict")
            .annotate(Count("pk")),
            "worker_is_alive": heartbeat.is_alive("bulk"),
        }

    def work(self, batch: Batch) -> str:
        names = [batch.get_variant_display(), batch.get_grade_display(), "Fair" * batch.fair]
        kinds = ", ".join(filter(None, names))
        return f"{batch.get_kind_display()} deals" + (f": {kinds}" if kinds else "")

    def progress(self, batch: Batch) -> str:
        progress = batches.progress_of(batch)
        return format_html(
            '<progress value="{0}" max="{1}" aria-label="Progress"></progress> {0} of {1}{2}',
            progress.done,
            progress.total,
            ", stopped" if progress.was_stopped else "",
        )
