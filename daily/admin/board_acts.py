"""What staff can do to a board. daily.scheduling decides what is allowed."""

from django import forms
from django.contrib import messages
from django.db.models import Model

from config.base.admin.acts import Act, DayField
from config.base.errors import Refusal
from daily import days, scheduling
from daily.admin.calendar import calendar_url, day_in_words
from daily.models import TITLE_LENGTH, Board
from games.admin.fairness import warning_about
from games.models import Grade
from games.solving import GRADED_VARIANTS


def is_changeable(board: Board) -> bool:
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
        if subject.date > days.today():
            return f"{subject} has not opened. Change its deal instead."
        reason = "has been started" if subject.entries.exists() else "is over"
        return f"{subject} {reason}, so it cannot be changed. It can be voided."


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
            raise Refusal("not_found", f"{day_in_words(day)} has no board to swap with.")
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
        return subject.date <= days.today() and not subject.voided

    def touches_author(self, row: Model) -> bool:
        """It treats every player alike, so an editor who played may do it, but the log says so."""
        return self.subject.entries.filter(player__user=self.request.user.pk).exists()

    def perform(self) -> str:
        scheduling.void(self.subject)
        self.log(self.subjects, "Voided.")
        return f"Voided the board {self.subject}."
