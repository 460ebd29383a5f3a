"""How staff give a day its board. daily.scheduling decides what is allowed."""

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.dateformat import format as format_date
from django.utils.html import format_html

from config.base.admin.acts import Act, DayField
from config.base.admin.lists import number_in
from config.base.errors import Refusal
from daily import days, scheduling
from daily.admin.calendar import calendar_url, day_in_words
from daily.boards import daily_variants, ensure_coming_boards
from daily.models import TITLE_LENGTH, Board
from games.admin.fairness import FAIRNESS, fairness_of, warning_about
from games.admin.uses import USES
from games.models import Deal, Verdict

CHOICES_SHOWN = 40


class Schedule(Act[Board]):
    slug = "schedule"
    label = "Schedule a deal"
    permission = "daily.change_board"
    explanation = (
        "The deal becomes that day's board for its variant, in place of any other. "
        "It must be proved winnable, and no player may have seen it."
    )

    date = DayField()
    deal = forms.ModelChoiceField(Deal.objects.all())
    title = forms.CharField(
        label="Title (optional)",
        max_length=TITLE_LENGTH,
        required=False,
        help_text="Players see it on the day.",
    )

    def prepare(self) -> None:
        self._offer_deals()
        deal = Deal.objects.filter(pk=self._deal_id()).first()
        self.note = warning_about(deal) if deal else ""
        variant = deal.variant if deal else self.initial.get("variant")
        board = self._boards(self["date"].value(), variant).first() if variant else None
        if board and board.title and board.title != self["title"].value():
            self.fields[_consent_to_replace(board)] = forms.BooleanField(
                label=f"Replace “{board.title}”, the board of {day_in_words(board.date)}",
                required=False,
            )

    def shown(self) -> object:
        """The day that the form was opened for, if any."""
        boards = self._boards(self.initial.get("date"), self.initial.get("variant"))
        return list(boards.order_by("pk").values_list("deal_id", "title"))

    def _deal_id(self) -> int:
        return number_in(str(self["deal"].value()))

    def _boards(self, day: object, variant: str | None) -> QuerySet[Board]:
        variants = [name for name in daily_variants() if variant in (None, name)]
        try:
            return Board.objects.filter(date=DayField().clean(day), variant__in=variants)
        except ValidationError:
            return Board.objects.none()

    def _offer_deals(self) -> None:
        self.fields["deal"].help_text = format_html(
            'For more, <a href="{}">generate</a> or <a href="{}">import</a> some, '
            "or press Schedule on any deal's page.",
            reverse("admin:games_deal_generate"),
            reverse("admin:games_deal_import"),
        )
        variants = [name for name in daily_variants() if self.initial.get("variant", name) == name]
        winnable = Deal.objects.filter(verdict=Verdict.WINNABLE, variant__in=variants)
        groups = {
            "Newest unused": winnable.filter(USES["unused"][1]).order_by("-pk")[:CHOICES_SHOWN],
            "From the pools": winnable.filter(pooled=True).order_by("-fair", "-pk")[:CHOICES_SHOWN],
        }
        batch = number_in(self.initial.get("batch", ""))
        # Even those still being solved, or lost: a refusal explains more than an absence.
        fresh = Deal.objects.filter(USES["unused"][1], batches=batch).order_by("-verdict", "pk")
        offered = list(fresh[:CHOICES_SHOWN])
        if offered:
            self.initial.setdefault("deal", offered[0].pk)
        chosen = list(Deal.objects.filter(pk=self._deal_id()))
        chosen += [deal for deal in offered if deal not in chosen]
        choices: list[tuple[object, object]] = [_choice(deal) for deal in chosen]
        for name, deals in groups.items():
            if others := [_choice(deal) for deal in deals if deal not in chosen]:
                choices.append((name, others))
        self.fields["deal"].widget.choices = [("", "Choose a deal"), *choices]

    def perform(self) -> str:
        day, deal, title = (self.cleaned_data[name] for name in ("date", "deal", "title"))
        old = Board.objects.filter(date=day, variant=deal.variant).first()
        board = scheduling.schedule(day, deal)
        replaced = ""
        if old and old.title and old.title != title:
            if not self.cleaned_data.get(_consent_to_replace(old)):
                detail = f"That day already has the board “{old.title}”. Tick below to replace it."
                raise Refusal("board_titled", detail)
            replaced = f" It replaces “{old.title}”, which was deal {old.deal_id}."
        scheduling.set_title(board, title)
        titled = f", titled “{title}”" if title else ""
        self.log([board, deal], f"Scheduled deal {deal.pk} for {day}{titled}.{replaced}")
        self.next_url = calendar_url(board.variant, day)
        if warning := warning_about(board.deal):
            messages.warning(self.request, warning)
        return f"{deal} is the board for {day_in_words(day)}.{replaced}"


class MakeMissing(Act[Board]):
    slug = "make"
    label = "Make missing boards"
    permission = "daily.change_board"
    explanation = "Each day of the coming week that has no board gets one now, without a worker."
    is_slow = True

    def perform(self) -> str:
        coming = Board.objects.filter(date__gte=days.today())
        before = list(coming.values_list("pk", flat=True))
        ensure_coming_boards()
        self.log(list(coming.exclude(pk__in=before)), "Made, as it was missing.")
        self.next_url = reverse("admin:index")
        return "The coming week has all its boards."


def _consent_to_replace(board: Board) -> str:
    """The tick's name, which does not carry over to another day or deal."""
    return f"replace_{board.pk}_{board.deal_id}"


def _choice(deal: Deal) -> tuple[int, str]:
    made = f"{deal.get_source_display().lower()} {format_date(days.day_of(deal.created_at), 'j M')}"
    finding = deal.get_grade_display()
    if deal.verdict != Verdict.WINNABLE:
        finding = deal.verdict or "not solved yet"
    fairness = FAIRNESS[key][0].lower() if (key := fairness_of(deal)) else ""
    return deal.pk, " · ".join(filter(None, [str(deal), finding, fairness, made]))
