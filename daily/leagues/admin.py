"""Leagues, for moderators. No page shows an invitation, so staff cannot let themselves in."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.http import HttpRequest
from django.urls import reverse

from config.base.admin.acts import Act
from config.base.admin.pages import AdminWithActs
from config.base.text import isolate, validate_line
from daily.events import announce
from daily.leagues.membership import disband, members_of, replace_invite, roles_in
from daily.leagues.models import LEAGUE_NAME_LENGTH, League, Membership


class LeagueAct(Act[League]):
    permission = "daily.change_league"
    needs_reason = True

    def state_of(self, subject: League) -> object:
        return subject.name

    def locked(self) -> League:
        return League.objects.select_for_update().get(pk=self.subject.pk)


class RenameLeague(LeagueAct):
    slug = "rename"
    label = "Rename"
    explanation = "Its owner can rename it again. To prevent the old name, forbid a word of it."

    name = forms.CharField(
        label="New name", max_length=LEAGUE_NAME_LENGTH, validators=[validate_line]
    )

    def perform(self) -> str:
        league = self.locked()
        done = f"Renamed “{league}” to “{isolate(self.cleaned_data['name'])}”."
        league.name = self.cleaned_data["name"]
        league.save(update_fields=["name"])
        announce(league.pk)
        self.log([league], done)
        return done


class RenewLink(LeagueAct):
    slug = "renew"
    label = "Renew the link"
    explanation = "The old link stops working. Members stay, and see the new one."

    def state_of(self, subject: League) -> object:
        return subject.invite_code

    def perform(self) -> str:
        replace_invite(self.locked().pk)
        self.log(self.subjects, "Renewed the link.")
        return f"Renewed the link of “{self.subject}”."


class RemoveLeague(LeagueAct):
    slug = "remove"
    label = "Remove"
    explanation = "The league goes for good. Its members keep their games and results."
    is_dangerous = True

    def perform(self) -> str:
        league = self.locked()
        self.log([league], "Removed.", is_deletion=True)
        disband(league)
        self.next_url = reverse("admin:daily_league_changelist")
        return f"Removed the league “{league}”."


@admin.register(League)
class LeagueAdmin(AdminWithActs[League]):
    list_display = ("name", "size", "created_at")
    ordering = ("-created_at",)
    search_fields = ("name",)
    search_help_text = "Find a league by part of its name"
    page_template = "admin/daily/league.html"
    page_acts = (RenameLeague, RenewLink, RemoveLeague)

    def get_queryset(self, request: HttpRequest) -> QuerySet[League]:
        members = Membership.objects.filter(league=OuterRef("pk")).values("league")
        size = Subquery(members.annotate(size=Count("*")).values("size"))
        return super().get_queryset(request).annotate(size=size)

    def page_context(self, request: HttpRequest, subject: League) -> dict[str, Any]:
        roles = roles_in(subject)
        return {"members": [(one, roles.get(one.player_id)) for one in members_of(subject)]}

    @admin.display(description="members")
    def size(self, league: Any) -> int:
        return league.size or 0
