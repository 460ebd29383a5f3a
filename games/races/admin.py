from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.db.models.functions import Now
from django.http import HttpRequest
from django.utils import timezone

from config.base.admin.acts import Act
from config.base.admin.pages import AdminWithActs, badge, one_of
from config.base.text import duration
from games.play.admin import players_named
from games.races import lobbies, progress, snapshots
from games.races.models import Lobby, Racer, Seat, State

RACES_SHOWN = 20
KINDS = {
    "open": ("Open", Q(closes_at__gt=Now())),
    "closed": ("Closed", Q(closes_at__lte=Now())),
    "fast": (
        "With an impossibly fast win",
        Q(pk__in=Racer.objects.filter(too_fast=True).values("race__lobby")),
    ),
}


class Close(Act[Lobby]):
    slug = "close"
    label = "Close"
    permission = "races.change_lobby"
    explanation = (
        "A race that is on ends now, and its players are placed by how far they got. "
        "Their games and results stay. Nobody can join or start another race here."
    )
    is_dangerous = True

    @classmethod
    def applies(cls, subject: Lobby) -> bool:
        return not subject.is_closed

    def state_of(self, subject: Lobby) -> object:
        return subject.is_closed

    def perform(self) -> str:
        lobbies.close(self.subject.pk)
        self.log(self.subjects, "Closed.")
        return f"Closed {self.subject}."


@admin.register(Lobby)
class LobbyAdmin(AdminWithActs[Lobby]):
    noun = "race"
    list_display = ("code", "variant", "state", "players", "number", "created_at")
    list_filter = ("variant", one_of("kind", KINDS))
    ordering = ("-pk",)
    search_fields = ("code",)
    search_help_text = "Find races by code, or by a player's whole name"
    page_template = "admin/races/lobby.html"
    page_acts = (Close,)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Lobby]:
        names = ("seats__player__user", "seats__recording__player__user")
        return super().get_queryset(request).prefetch_related("races", *names)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Lobby], search_term: str
    ) -> tuple[QuerySet[Lobby], bool]:
        if not search_term:
            return queryset, False
        joined = Seat.objects.filter(player__in=players_named(search_term)).values("lobby")
        return queryset.filter(Q(code=search_term.upper()) | Q(pk__in=joined)), False

    def page_context(self, request: HttpRequest, subject: Lobby) -> dict[str, Any]:
        snapshot = snapshots.current(subject, None)
        numbers = range(subject.number, 0, -1)[:RACES_SHOWN]
        races = [snapshots.read(subject, number, None) for number in numbers]
        return {
            "state": badge("Closed" if subject.is_closed else snapshot.state.label),
            "seats": snapshot.seats,
            "races": [(each.race, _rows(each.racers)) for each in races if each.race],
        }

    def state(self, lobby: Lobby) -> str:
        if lobby.is_closed:
            return badge("Closed")
        race = next((race for race in lobby.races.all() if race.number == lobby.number), None)
        return badge((race.state(timezone.now()) if race else State.LOBBY).label)

    def players(self, lobby: Lobby) -> str:
        return ", ".join(seat.name for seat in lobby.seats.all())


def _rows(racers: list[Racer]) -> list[tuple[Racer, str]]:
    return [
        (racer, _outcome(racer))
        for racer in sorted(racers, key=lambda racer: racer.place or len(racers))
    ]


def _outcome(racer: Racer) -> str:
    if racer.status == Racer.Status.WON:
        return f"Won in {duration(racer.elapsed_ms or 0)}"
    if racer.status == Racer.Status.RACING:
        return "Racing"
    return f"{racer.get_status_display()} at {progress.furthest(racer.progress)}%"
