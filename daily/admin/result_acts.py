"""What moderators can do to a result."""

from typing import ClassVar

from django.db import transaction

from config.base.admin.acts import Act
from config.base.admin.display import counted
from daily import moderation
from daily.models import Entry


class Ruling(Act[Entry]):
    permission = "daily.change_entry"
    needs_reason = True
    # A transaction may move the rankings only once, or two of them could deadlock.
    commits_each = True
    done: ClassVar[str]

    def state_of(self, subject: Entry) -> object:
        return subject.state, subject.approved, subject.disqualified_for, subject.finished_at

    def rule(self, entry: Entry) -> Entry:
        raise NotImplementedError

    def perform(self) -> str:
        for entry in self.subjects:
            with transaction.atomic():
                ruled = self.rule(entry)
                self.log([entry], f"{self.done}.")
        if len(self.subjects) > 1:
            return f"{self.done}: {counted(len(self.subjects), 'result')}."
        return f"{self.done}. The result is now {ruled.state}."


class Approve(Ruling):
    slug = "approve"
    label = "Approve"
    done = "Approved"
    explanation = "The win takes its place on the leaderboard and in the standings at once."

    @classmethod
    def applies(cls, subject: Entry) -> bool:
        return subject.state == Entry.State.HELD

    def rule(self, entry: Entry) -> Entry:
        return moderation.approve(entry)


class HoldAgain(Ruling):
    slug = "hold"
    label = "Withdraw approval"
    done = "Approval withdrawn"
    explanation = "The win leaves the leaderboard and the standings, and awaits review again."

    @classmethod
    def applies(cls, subject: Entry) -> bool:
        return subject.approved

    def rule(self, entry: Entry) -> Entry:
        return moderation.withdraw_approval(entry)


class Disqualify(Ruling):
    slug = "disqualify"
    label = "Disqualify"
    done = "Disqualified"
    explanation = "The result leaves the leaderboard, the standings and the player's streak."
    is_dangerous = True

    @classmethod
    def applies(cls, subject: Entry) -> bool:
        return not subject.disqualified_for

    def prepare(self) -> None:
        self.fields["why"].help_text = "The player sees this. It goes in the log, with your name."

    def rule(self, entry: Entry) -> Entry:
        return moderation.disqualify(entry, self.cleaned_data["why"])


class Reinstate(Ruling):
    slug = "reinstate"
    label = "Reinstate"
    done = "Reinstated"
    explanation = "The result is as it was before it was disqualified. A held win is held again."

    @classmethod
    def applies(cls, subject: Entry) -> bool:
        return bool(subject.disqualified_for)

    def rule(self, entry: Entry) -> Entry:
        return moderation.reinstate(entry)
