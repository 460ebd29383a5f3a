"""The one place where the admin shows cards, and the Reveal button that guards a board's."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse

from accounts.models import User
from config.base.admin.acts import CHANGED, Done, M, is_stale, log, new_ticket, once
from config.base.admin.pages import AdminWithActs
from games.deals.store import is_guarded, record_sightings
from games.frames import Frame, line_frames
from games.models import Deal
from games.rules import FOUNDATION, Card, Move, Position
from games.rules.actions import Action, Undo
from games.rules.cards import face_of, is_red

REVEALED = "revealed_deals"
REVEALS_REMEMBERED = 50


class CardTableAdmin(AdminWithActs[M]):
    """For rows whose page includes admin/games/table.html."""

    def deal_of(self, subject: M) -> Deal:
        raise NotImplementedError

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if "reveal" not in request.POST:
            return super().change_view(request, object_id)
        return once(request, request.path, lambda: self._reveal(request, object_id))

    def render(self, request: HttpRequest, template: str, **context: Any) -> TemplateResponse:
        if "table" in context:
            context["reveal_ticket"] = new_ticket(self.deal_of(context["subject"]).pk)
        return super().render(request, template, **context)

    def _reveal(self, request: HttpRequest, object_id: str) -> HttpResponse:
        subject = self.find(request, object_id)
        deal = self.deal_of(subject)
        if is_stale(request, new_ticket(deal.pk)):
            messages.error(request, CHANGED)
            return HttpResponseRedirect(request.path)
        note_seen(request, [deal.pk])
        log(request, [subject], f"Revealed the cards of deal {deal.pk}.")
        revealed = [*request.session.get(REVEALED, []), deal.pk]
        request.session[REVEALED] = revealed[-REVEALS_REMEMBERED:]
        return Done(request.path)


def note_seen(request: HttpRequest, deal_ids: list[int]) -> None:
    """Record that staff saw these deals. Call it first, in case one is being scheduled now."""
    assert isinstance(request.user, User)
    record_sightings(request.user.player.pk, deal_ids)


def table_of(
    request: HttpRequest, deal: Deal, replay: Callable[[], list[Frame]] | None = None
) -> dict[str, Any] | None:
    """What it takes to draw a replay, or else the deal's solution. None until it is revealed."""
    if is_guarded(deal) and deal.pk not in request.session.get(REVEALED, []):
        return None
    note_seen(request, [deal.pk])
    start = deal.start
    frames = replay() if replay else line_frames(start, deal.moves)
    return {
        "deal": deal,
        "has_foundations": start.variant.has_foundations,
        "hides_cards": start.variant.hides_cards,
        "piles": piles_view(start),
        "frames": [_frame_view(frame) for frame in frames],
        "last": len(frames) - 1,
    }


def piles_view(position: Position) -> list[list[dict[str, Any]]]:
    return [
        [_card_view(card, height < hidden) for height, card in enumerate(pile)]
        for pile, hidden in zip(position.piles, position.face_down, strict=True)
    ]


def _card_view(card: Card, face_down: bool) -> dict[str, Any]:
    face = face_of(card)
    rank, suit = face[:-1], face[-1]
    return {"name": card, "rank": rank, "suit": suit, "red": is_red(card), "down": face_down}


def _frame_view(frame: Frame) -> dict[str, Any]:
    return {
        "piles": [" ".join(pile) for pile in frame.position.piles],
        "faceDown": frame.position.face_down,
        "moved": frame.action.card if isinstance(frame.action, Move) else None,
        "words": _in_words(frame.action),
        "atMs": frame.at_ms,
    }


def _in_words(action: Action | None) -> str:
    if action is None:
        return "As dealt"
    if isinstance(action, Move):
        place = "its foundation" if action.target == FOUNDATION else f"pile {action.target + 1}"
        return f"{face_of(action.card)} to {place}"
    return "Undo" if isinstance(action, Undo) else str(action).capitalize()
