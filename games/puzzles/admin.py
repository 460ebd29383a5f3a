from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from config.base.admin.acts import Act
from config.base.admin.pages import AdminWithActs, badge, one_of
from config.base.text import counted
from games.deals.reveal import piles_view
from games.puzzles.models import Puzzle
from games.reviews.explanations import sentence

STATES = {"offered": ("Offered", Q(retired=False)), "retired": ("Retired", Q(retired=True))}


class Retire(Act[Puzzle]):
    slug = "retire"
    label = "Retire"
    permission = "puzzles.change_puzzle"
    explanation = "Nobody is given a retired puzzle. Its link still opens, and rates nothing."
    retires = True
    done = "Retired"

    @classmethod
    def applies(cls, subject: Puzzle) -> bool:
        return subject.retired != cls.retires

    def state_of(self, subject: Puzzle) -> object:
        return subject.retired

    def perform(self) -> str:
        ids = [puzzle.pk for puzzle in self.subjects]
        Puzzle.objects.filter(pk__in=ids).update(retired=self.retires)
        self.log(self.subjects, f"{self.done}.")
        return f"{self.done} {counted(len(ids), 'puzzle')}."


class Restore(Retire):
    slug = "restore"
    label = "Bring back"
    explanation = "Players are given it again, and their answers are rated."
    retires = False
    done = "Brought back"


@admin.register(Puzzle)
class PuzzleAdmin(AdminWithActs[Puzzle]):
    list_display = ("code", "variant", "state", "shown_rating", "answered", "success")
    list_filter = ("variant", one_of("state", STATES))
    ordering = ("-pk",)
    search_fields = ("code",)
    search_help_text = "Find a puzzle by its code or link"
    page_template = "admin/puzzles/puzzle.html"
    page_acts = bulk_acts = (Retire, Restore)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Puzzle]:
        """A player's blunder is theirs alone, and may be from a deal that is still secret."""
        return super().get_queryset(request).filter(owner=None)

    def get_sortable_by(self, request: HttpRequest) -> tuple[str, ...]:
        return ("shown_rating", "answered")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Puzzle], search_term: str
    ) -> tuple[QuerySet[Puzzle], bool]:
        code = search_term.strip().rpartition("/")[2]
        return queryset.filter(code=code) if search_term else queryset, False

    def page_context(self, request: HttpRequest, subject: Puzzle) -> dict[str, Any]:
        start = subject.start
        return {
            "state": self.state(subject),
            "success": self.success(subject),
            "piles": piles_view(start),
            "choices": [
                (" ".join(each["moves"]), f"{each['odds']:.0%}", reason and sentence(reason))
                for each in subject.stored_choices
                for reason in [each["reason"]]
            ],
        }

    def state(self, puzzle: Puzzle) -> str:
        return badge("Retired" if puzzle.retired else "Offered")

    @admin.display(description="rating", ordering="rating")
    def shown_rating(self, puzzle: Puzzle) -> int:
        return round(puzzle.rating)

    @admin.display(description="right")
    def success(self, puzzle: Puzzle) -> str:
        return f"{puzzle.solved / puzzle.answered:.0%}" if puzzle.answered else ""
