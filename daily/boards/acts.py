"""What staff can do to boards and the calendar. daily.scheduling decides what is allowed."""

import calendar

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import Model, QuerySet
from django.urls import reverse
from django.utils.dateformat import format as format_date
from django.utils.html import format_html

from config.base.admin.acts import Act, DayField
from config.base.admin.pages import number_in
from config.base.errors import ApiError
from config.base.text import counted
from daily import days, scheduling
from daily.boards.calendar import calendar_url, day_in_words
from daily.boards.store import daily_variants, ensure_coming_boards, set_weekly_curve, weekly_curve
from daily.boards.tasks import follow_curve
from daily.models import TITLE_LENGTH, Board
from games.deals.admin import FAIRNESS, USES, fairness_of, warning_about
from games.engine import GRADED_VARIANTS
from games.models import Deal, Grade, Verdict

CHOICES_SHOWN = 40
WEEKDAYS = tuple(calendar.day_name)


def is_changeable(board: Board) -> bool:
    return not board.is_locked and can_be_titled(board)


def can_be_titled(board: Board) -> bool:
    return board.date >= days.today() and not board.voided and not board.entries.exists()


class BoardAct(Act[Board]):
    permission = "daily.change_board"

    @classmethod
    def applies(cls, subject: Board) -> bool:
        return is_changeable(subject)

    def prepare(self) -> None:
        if self.subject.title:
            self.note = f"This board is titled “{self.subject.title}”."

    def why_not(self, subject: Board) -> str:
        if subject.voided:
            return f"{subject} has been voided, so it cannot be changed."
        if not subject.is_locked:
            return f"{subject} has not opened. Change its deal instead."
        if can_be_titled(subject):
            return scheduling.why_locked(subject)
        reason = "has been started" if subject.entries.exists() else "is over"
        return f"{subject} {reason}, so it cannot be changed. It can be voided."


class SetTitle(BoardAct):
    slug = "title"
    label = "Set the title"
    explanation = (
        "Players see the title on the day, and a titled board keeps its deal. "
        "Leave it blank for none."
    )

    title = forms.CharField(max_length=TITLE_LENGTH, required=False)

    @classmethod
    def applies(cls, subject: Board) -> bool:
        return can_be_titled(subject)

    def prepare(self) -> None:
        self.initial["title"] = self.subject.title

    def perform(self) -> str:
        title = self.cleaned_data["title"]
        scheduling.set_title(self.subject, title)
        done = f"Titled “{title}”." if title else "Removed the title."
        self.log(self.subjects, done)
        return done


class Regenerate(BoardAct):
    slug = "regenerate"
    label = "Regenerate"
    explanation = (
        "The board gets a new deal: a fair one if any is ready, and otherwise a winnable one. "
        "No worker replaces it after that. Its old deal can be used again."
    )
    is_slow = True

    grade = forms.ChoiceField(
        choices=[("", "The usual for its weekday"), *Grade.choices], required=False
    )

    def prepare(self) -> None:
        super().prepare()
        if self.subject.variant not in GRADED_VARIANTS:
            del self.fields["grade"]

    def perform(self) -> str:
        old = self.subject
        board = scheduling.regenerate(old.date, old.variant, self.cleaned_data.get("grade", ""))
        done = f"Replaced deal {old.deal_id} with the new deal {board.deal_id}."
        self.log([board], done)
        if warning := warning_about(board.deal):
            messages.warning(self.request, warning)
        return done


class Swap(BoardAct):
    slug = "swap"
    label = "Swap days"
    explanation = "This board and the board of another day exchange their deals and titles."

    date = DayField(label="Swap with")

    def perform(self) -> str:
        board, day = self.subject, self.cleaned_data["date"]
        other = Board.objects.filter(variant=board.variant, date=day).first()
        if other is None:
            raise ApiError("not_found", f"{day_in_words(day)} has no board to swap with.")
        scheduling.swap(board, other)
        done = f"Swapped the boards of {board.date} and {day}."
        self.log([board, other], done)
        self.next_url = calendar_url(board.variant, board.date)
        return done


class Remove(BoardAct):
    slug = "delete"
    label = "Delete"
    permission = "daily.delete_board"
    explanation = "Its deal can be used again. The day gets a new board once it is a week away."
    is_dangerous = True

    def perform(self) -> str:
        scheduling.delete_board(self.subject)
        self.log(self.subjects, "Deleted.", is_deletion=True)
        self.next_url = calendar_url(self.subject.variant, self.subject.date)
        return f"Deleted the board {self.subject}."


class Void(BoardAct):
    slug = "void"
    label = "Void"
    explanation = (
        "The board loses its ranking, and its points leave the standings. "
        "Its day breaks nobody's streak. This cannot be undone."
    )
    is_dangerous = True
    needs_reason = True

    @classmethod
    def applies(cls, subject: Board) -> bool:
        return subject.is_locked and not subject.voided

    def touches_author(self, row: Model) -> bool:
        """It treats every player alike, so an editor who played may do it, but the log says so."""
        return self.subject.entries.filter(player__user=self.request.user.pk).exists()

    def perform(self) -> str:
        scheduling.void(self.subject)
        self.log(self.subjects, "Voided.")
        return f"Voided the board {self.subject}."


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
        # Unsolved and unwinnable deals are offered too, so that choosing one shows why it fails.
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
                raise ApiError("board_titled", detail)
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
    """The checkbox's name. It holds the board and deal, so consent covers no other."""
    return f"replace_{board.pk}_{board.deal_id}"


def _choice(deal: Deal) -> tuple[int, str]:
    made = f"{deal.get_source_display().lower()} {format_date(days.day_of(deal.created_at), 'j M')}"
    finding = deal.get_grade_display()
    if deal.verdict != Verdict.WINNABLE:
        finding = deal.verdict or "not solved yet"
    fairness = FAIRNESS[key][0].lower() if (key := fairness_of(deal)) else ""
    return deal.pk, " · ".join(filter(None, [str(deal), finding, fairness, made]))


class SetCurve(Act[Board]):
    slug = "curve"
    label = "Set the weekly curve"
    permission = "daily.change_board"
    explanation = (
        "Each weekday's boards get this grade, unless their day has begun. "
        "Boards that staff chose or titled stay as they are."
    )
    is_slow = True

    def prepare(self) -> None:
        for name, grade in zip(WEEKDAYS, weekly_curve(), strict=True):
            self.fields[name.lower()] = forms.ChoiceField(
                label=name, choices=Grade.choices, initial=grade
            )

    def shown(self) -> object:
        return weekly_curve()

    def perform(self) -> str:
        changed = set_weekly_curve([self.cleaned_data[name.lower()] for name in WEEKDAYS])
        self.log(changed, "Set in the weekly curve.")
        replaced = follow_curve()
        self.next_url = reverse("admin:daily_board_grades")
        return f"The weekly curve is set, and {counted(replaced, 'coming board')} changed."
