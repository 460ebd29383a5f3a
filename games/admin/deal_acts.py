"""What staff can do to deals."""

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.db.models import F

from config.base.admin.acts import Act
from config.base.admin.display import counted, page_url
from config.base.errors import Refusal
from games.admin.table import note_seen
from games.deals import batches
from games.deals.files import MAX_BYTES, MAX_DEALS, DealFileError, TooLargeError
from games.deals.importing import import_deals
from games.deals.making import request_hints
from games.models import VARIANT_CHOICES, Batch, Deal, Grade, Verdict
from games.solving import GRADED_VARIANTS

MAX_GENERATED = 1000
BUDGETS = [(10, "10 seconds"), (30, "30 seconds"), (120, "2 minutes")]
IS_A_BOARD = "A daily board's deal cannot be retired."
EXAMPLE = "8C / 4C | QD JD TH 2S 2D / …\n\nor seven lines:\n\n3D\n<JD> AS QH TD 7D 8C\n…"


class Generate(Act[Deal]):
    slug = "generate"
    label = "Generate deals"
    permission = "games.add_deal"
    explanation = "A worker shuffles until it has this many deals that are proved winnable."

    variant = forms.ChoiceField(choices=VARIANT_CHOICES)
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
        title = dict(VARIANT_CHOICES)[variant]
        if grade and variant not in GRADED_VARIANTS:
            raise Refusal("no_grades", f"{title} has no grades. Choose Any.")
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

    variant = forms.ChoiceField(choices=VARIANT_CHOICES)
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
            raise Refusal("bad_file", f"{error} Nothing was stored.") from None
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
            raise Refusal("no_deals", "Either paste deals or choose a file.")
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
        if free.update(retired=True, retired_from_pool=F("pooled"), pooled=False) < len(
            self.subjects
        ):
            raise Refusal("deal_scheduled", IS_A_BOARD)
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
