"""The admin's pages for players."""

from datetime import date
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from accounts import names
from accounts.admin import matching
from accounts.models import NAME_HELD_FOR, Player, User
from accounts.renames import rename
from config.base.admin.acts import Act, DayField
from config.base.admin.pages import AdminWithActs, badge, one_of
from config.base.errors import ApiError
from config.base.text import counted
from daily import days, moderation
from daily.profiles.streaks import streak_of
from daily.rankings.admin import recent_results

KINDS = {
    "member": ("Signed up", Q(user__isnull=False)),
    "guest": ("Guest", Q(user=None)),
    "banned": ("Banned", Q(user__is_active=False)),
    "staff": ("Staff", Q(user__is_staff=True)),
}


class PlayerAct(Act[Player]):
    permission = "accounts.change_player"
    needs_reason = True

    @classmethod
    def applies(cls, subject: Player) -> bool:
        return subject.user is not None

    def state_of(self, subject: Player) -> object:
        repaired = sorted(subject.repairs.values_list("date", flat=True))
        return subject.user and subject.user.is_active, repaired

    def account(self) -> User:
        user = self.subject.user
        if user is None:
            raise ApiError("guest", "A guest has no account.")
        # Otherwise a moderator could lock out whoever oversees them.
        if user.is_staff and not self.request.user.has_perm("accounts.change_user"):
            raise ApiError("staff_account", "Only an administrator can do this to staff.")
        return user


class Rename(PlayerAct):
    slug = "rename"
    label = "Rename"
    explanation = (
        "The new name shows everywhere at once, and is the one to log in with. The player is "
        f"told, but not why. Nobody else can take the old name for {NAME_HELD_FOR.days} days."
    )

    name = forms.CharField(label="New name", max_length=names.MAX_LENGTH)

    def perform(self) -> str:
        user = self.account()
        old = str(user)
        rename(user, self.cleaned_data["name"], by_staff=True)
        done = f"Renamed {old} to {user}."
        self.log(self.subjects, done)
        return done


class Ban(PlayerAct):
    slug = "ban"
    label = "Ban"
    explanation = (
        "The player is logged out and cannot log in. Their results leave every leaderboard "
        "and the standings until the ban is lifted. Their leagues get new invitation links."
    )
    is_dangerous = True

    @classmethod
    def applies(cls, subject: Player) -> bool:
        return subject.user is not None and subject.user.is_active

    def perform(self) -> str:
        user = self.account()
        if user == self.request.user:
            raise ApiError("own_account", "You cannot ban yourself.")
        moderation.ban(user)
        self.log(self.subjects, "Banned.")
        return f"Banned {user}."


class Unban(PlayerAct):
    slug = "unban"
    label = "Lift the ban"
    explanation = "The player can log in again, and their results return."

    @classmethod
    def applies(cls, subject: Player) -> bool:
        return subject.user is not None and not subject.user.is_active

    def perform(self) -> str:
        moderation.unban(self.account())
        self.log(self.subjects, "Ban lifted.")
        return f"Lifted the ban on {self.subject}."


class StreakAct(PlayerAct):
    first = DayField(label="First day")
    last = DayField(label="Last day")

    def prepare(self) -> None:
        self.initial["first"] = self.initial["last"] = days.today(self.subject) - days.ONE_DAY

    def span(self) -> tuple[date, date]:
        return self.cleaned_data["first"], self.cleaned_data["last"]

    def report(self, verb: str) -> str:
        first, last = self.span()
        done = f"{verb} {first}." if first == last else f"{verb} {first} to {last}."
        self.log(self.subjects, done)
        return f"{done} The streak is now {counted(streak_of(self.subject).current, 'day')}."


class RepairStreak(StreakAct):
    slug = "repair"
    label = "Repair the streak"
    explanation = "Each of these days counts towards the player's streak, as if they had won it."

    def perform(self) -> str:
        moderation.repair_streak(self.subject, *self.span())
        return self.report("Repaired the streak for")


class UndoRepair(StreakAct):
    slug = "unrepair"
    label = "Undo a repair"
    explanation = "These days count towards the streak only if the player won them."

    @classmethod
    def applies(cls, subject: Player) -> bool:
        return subject.repairs.exists()

    def perform(self) -> str:
        deleted, _ = self.subject.repairs.filter(date__range=self.span()).delete()
        if not deleted:
            raise ApiError("not_repaired", "None of those days was repaired.")
        return self.report("Undid the repair of")


@admin.register(Player)
class PlayerAdmin(AdminWithActs[Player]):
    list_display = ("name", "kind", "created_at")
    list_filter = (one_of("kind", KINDS),)
    list_select_related = ("user",)
    ordering = ("-pk",)
    search_fields = ("user__username",)
    search_help_text = "Find a player by part of a name, or by email address"
    page_template = "admin/daily/player.html"
    page_acts = (Rename, RepairStreak, UndoRepair, Unban, Ban)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Player], search_term: str
    ) -> tuple[QuerySet[Player], bool]:
        return queryset.filter(matching(search_term, "user__")), False

    def page_context(self, request: HttpRequest, subject: Player) -> dict[str, Any]:
        return {
            "kind": self.kind(subject),
            "streak": streak_of(subject),
            "repairs": subject.repairs.order_by("date").values_list("date", flat=True),
            "recent": recent_results(subject),
        }

    def name(self, player: Player) -> str:
        return str(player)

    def kind(self, player: Player) -> str:
        if player.user is None:
            return badge("Guest")
        if not player.user.is_active:
            return badge("Banned")
        return badge("Staff" if player.user.is_staff else "Signed up", "member")
