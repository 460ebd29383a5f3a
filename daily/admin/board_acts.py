"""What staff can do to the calendar. daily.scheduling decides what is allowed."""

from datetime import date

from django import forms
from django.contrib.admin.models import DELETION
from django.urls import reverse
from django.utils.dateformat import format as format_date
from django.utils.html import format_html

from config.base.admin.acts import Act, DayField
from config.base.admin.lists import number_in
from config.base.errors import Refusal
from daily import days, scheduling
from daily.boards import daily_variants, ensure_coming_boards
from daily.models import TITLE_LENGTH, Board
from games.admin.uses import USES
from games.models import Deal, Grade, Verdict
from games.solving import GRADED_VARIANTS

CHOICES_SHOWN = 40


def calendar_url(variant: str, day: date) -> str:
    return f"{reverse('admin:daily_board_calendar')}?variant={variant}&month={day:%Y-%m}"


def is_changeable(board: Board) -> bool:
    return board.date >= days.today() and not board.voided and not board.entries.exists()


class Schedule(Act[Board]):
    slug = "schedule"
    label = "Schedule a deal"
    permission = "daily.change_board"
    explanation = (
        "The deal becomes that day's board for its variant, in place of any other and its "
        "title. It must be proved winnable, and no player may have seen it."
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
            "From the pools": winnable.filter(pooled=True).order_by("-pk")[:CHOICES_SHOWN],
        }
        chosen = list(Deal.objects.filter(pk=number_in(str(self["deal"].value()))))
        choices: list[tuple[object, object]] = [_choice(deal) for deal in chosen]
        for name, deals in groups.items():
            if others := [_choice(deal) for deal in deals if deal not in chosen]:
                choices.append((name, others))
        self.fields["deal"].widget.choices = [("", "Choose a deal"), *choices]

    def perform(self) -> str:
        day, deal, title = (self.cleaned_data[name] for name in ("date", "deal", "title"))
        board = scheduling.schedule(day, deal)
        scheduling.set_title(board, title)
        titled = f", titled “{title}”" if title else ""
        self.log([board, deal], f"Scheduled deal {deal.pk} for {day}{titled}.")
        self.next_url = calendar_url(board.variant, day)
        return f"{deal} is the board for {_in_words(day)}."


class MakeMissing(Act[Board]):
    slug = "make"
    label = "Make missing boards"
    permission = "daily.change_board"
    explanation = "Each day of the coming week that has no board gets one now, without a worker."
    has_own_transactions = True

    def perform(self) -> str:
        coming = Board.objects.filter(date__gte=days.today())
        before = list(coming.values_list("pk", flat=True))
        ensure_coming_boards()
        self.log(list(coming.exclude(pk__in=before)), "Made, as it was missing.")
        self.next_url = reverse("admin:index")
        return "The coming week has all its boards."


class BoardAct(Act[Board]):
    permission = "daily.change_board"

    @classmethod
    def applies(cls, subject: Board) -> bool:
        return is_changeable(subject)


class SetTitle(BoardAct):
    slug = "title"
    label = "Set the title"
    explanation = "Players see the title on the day. Leave it blank for none."

    title = forms.CharField(max_length=TITLE_LENGTH, required=False)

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
    explanation = "The board gets a newly shuffled winnable deal. Its old deal can be used again."
    has_own_transactions = True

    grade = forms.ChoiceField(
        choices=[("", "The usual for its weekday"), *Grade.choices], required=False
    )

    def prepare(self) -> None:
        if self.subject.variant not in GRADED_VARIANTS:
            del self.fields["grade"]

    def perform(self) -> str:
        old = self.subject
        board = scheduling.regenerate(old.date, old.variant, self.cleaned_data.get("grade", ""))
        done = f"Replaced deal {old.deal_id} with the new deal {board.deal_id}."
        self.log([board], done)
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
            raise Refusal("not_found", f"{_in_words(day)} has no board to swap with.")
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
    is_grave = True

    def perform(self) -> str:
        scheduling.delete_board(self.subject)
        self.log(self.subjects, "Deleted.", DELETION)
        self.next_url = calendar_url(self.subject.variant, self.subject.date)
        return f"Deleted the board {self.subject}."


class Void(BoardAct):
    slug = "void"
    label = "Void"
    explanation = (
        "The board loses its ranking, and its points leave the standings. "
        "Its day breaks nobody's streak. This cannot be undone."
    )
    is_grave = True
    needs_reason = True

    @classmethod
    def applies(cls, subject: Board) -> bool:
        return subject.date <= days.today() and not subject.voided

    def perform(self) -> str:
        scheduling.void(self.subject)
        self.log(self.subjects, "Voided.")
        return f"Voided the board {self.subject}."


def _choice(deal: Deal) -> tuple[int, str]:
    made = f"{deal.get_source_display().lower()} {format_date(days.day_of(deal.created_at), 'j M')}"
    return deal.pk, " · ".join(filter(None, [str(deal), deal.grade, made]))


def _in_words(day: date) -> str:
    return format_date(day, "l j F Y")
