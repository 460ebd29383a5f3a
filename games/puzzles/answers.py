"""Chooses a player's next puzzle, takes their answer, and rates both.

The player is locked before the puzzle, as `accounts.players` lays down.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import Player
from accounts.players import lock_player
from accounts.signals import guest_joined
from config.base.errors import not_found
from games.deals.store import is_guarded
from games.puzzles import glicko
from games.puzzles.blunders import RETURNS_AFTER
from games.puzzles.choices import choice_made
from games.puzzles.mining import TOSS_UP_CEILING
from games.puzzles.models import (
    OFFERED,
    UNMEASURED,
    Answer,
    Mistake,
    PlayerRating,
    Progress,
    Puzzle,
    Rated,
    StoredChoice,
)
from games.rules import Move

# The next puzzle is the nearest to the player's rating plus a number in this range. It leans
# low, so that they get a little more than half right.
OFFSETS = (-200, 50)

# By the kind of a wrong choice's reason. Any other kind is Mistake.OTHER.
MISTAKES = {
    "impasse": Mistake.DEAD_END,
    "wrong_card": Mistake.PLACE,
    "covers": Mistake.PLACE,
    "place": Mistake.PLACE,
    "place_other_home": Mistake.PLACE,
    "place_other_hidden": Mistake.PLACE,
    "wrong_filler": Mistake.SPACE,
    "space": Mistake.SPACE,
    "home": Mistake.HOME,
    "buries": Mistake.ORDER,
    "could_wait": Mistake.ORDER,
    "no_card": Mistake.HIDDEN,
}


def find_puzzle(code: str, player: Player | None) -> Puzzle:
    """Another player's blunder gets the same 404 as an unknown code, as does a secret deal's."""
    allowed = Q(owner=None) | Q(owner=player)
    found = Puzzle.objects.filter(allowed, ~UNMEASURED, code=code) if code.isalnum() else []
    for puzzle in found:
        if not _is_secret(puzzle):
            return puzzle
    raise not_found(gettext("There is no such puzzle."))


def _is_secret(puzzle: Puzzle) -> bool:
    return puzzle.deal is not None and is_guarded(puzzle.deal)


def rating_of(player: Player | None) -> PlayerRating:
    """Unsaved, for a player who has none yet."""
    if player is None:
        return PlayerRating()
    return PlayerRating.objects.filter(player=player).first() or PlayerRating(player_id=player.pk)


@transaction.atomic
def next_puzzle(player: Player, variant: str) -> Puzzle | None:
    """The same until it is answered. None if the player has answered every one."""
    lock_player(player.pk)
    progress, _ = Progress.objects.get_or_create(player=player, variant=variant)
    current = progress.current
    if current is None or current.retired or _is_secret(current):
        progress.current = _due_blunder(player, variant) or _suited(player, variant)
        progress.save(update_fields=["current"])
    return progress.current


def _due_blunder(player: Player, variant: str) -> Puzzle | None:
    due = player.own_puzzles.filter(~UNMEASURED, variant=variant, due_at__lte=timezone.now())
    return next((each for each in due.order_by("due_at") if not _is_secret(each)), None)


def _suited(player: Player, variant: str) -> Puzzle | None:
    aim = rating_of(player).rating + random.uniform(*OFFSETS)
    is_answered = Exists(Answer.objects.filter(player=player, puzzle=OuterRef("pk")))
    new = Puzzle.objects.filter(OFFERED, ~is_answered, variant=variant)
    above = new.filter(rating__gte=aim).order_by("rating").first()
    below = new.filter(rating__lt=aim).order_by("-rating").first()
    return min(filter(None, (above, below)), key=lambda each: abs(each.rating - aim), default=None)


@dataclass(frozen=True)
class Outcome:
    puzzle: Puzzle
    choice: StoredChoice
    rating: float
    change: int | None
    """None unless these are the moves of a first answer that was rated."""


@transaction.atomic
def take_answer(player: Player, puzzle: Puzzle, moves: Sequence[Move]) -> Outcome:
    choice, text = choice_made(puzzle, moves), " ".join(map(str, moves))
    lock_player(player.pk)
    own, reason = rating_of(player), choice["reason"]
    first = player.puzzle_answers.filter(puzzle=puzzle).first()
    if first is None:
        mistake = MISTAKES.get(reason["kind"], Mistake.OTHER) if reason else ""
        first = Answer(player=player, puzzle=puzzle, moves=text, mistake=mistake)
        if puzzle.is_rated:
            before = own.rating
            _rate(own, puzzle, is_right=not reason, is_guest=player.user_id is None)
            first.rating, first.change = own.rating, round(own.rating) - round(before)
        first.save()
        if puzzle.owner_id is None:
            row, _ = Progress.objects.get_or_create(player=player, variant=puzzle.variant)
            Progress.objects.filter(pk=row.pk).update(used=F("used") + 1)
    Progress.objects.filter(player=player, current=puzzle).update(current=None)
    if puzzle.owner_id:
        # Only while it is due: a second try, with the answer just shown, proves nothing.
        now = timezone.now()
        due = Puzzle.objects.filter(pk=puzzle.pk, due_at__lte=now)
        due.update(due_at=now + RETURNS_AFTER if reason else None)
    return Outcome(puzzle, choice, own.rating, first.change if first.moves == text else None)


def _rate(own: PlayerRating, puzzle: Puzzle, *, is_right: bool, is_guest: bool) -> None:
    """Anyone can be any number of guests, so they move no puzzle's rating."""
    before = own.strength
    if not is_guest:
        puzzle.refresh_from_db(from_queryset=Puzzle.objects.select_for_update(no_key=True))
    _add_result(own, puzzle.strength, is_right, is_win=is_right)
    own.answered_at = timezone.now()
    own.save()
    if not is_guest:
        _add_result(puzzle, before, is_right, is_win=not is_right)
        if puzzle.is_toss_up:
            puzzle.rating = min(puzzle.rating, TOSS_UP_CEILING)
        puzzle.save(update_fields=[*glicko.Rating._fields, "answered", "solved"])


def _add_result(row: Rated, opponent: glicko.Rating, is_right: bool, *, is_win: bool) -> None:
    row.rating, row.deviation, row.volatility = glicko.updated(row.strength, [(opponent, is_win)])
    row.answered += 1
    row.solved += is_right


@receiver(guest_joined)
def keep_guest_puzzles(guest_id: int, player: Player, **_: Any) -> None:
    """An account that has a rating keeps it, and the guest's answers join it unrated."""
    answers = Answer.objects.filter(player_id=guest_id)
    guest_rating = PlayerRating.objects.filter(player_id=guest_id)
    if PlayerRating.objects.filter(player=player).exists():
        answers.update(rating=None, change=None)
    else:
        guest_rating.update(player=player)
    answers.exclude(puzzle__in=player.puzzle_answers.values("puzzle")).update(player=player)
    Puzzle.objects.filter(owner_id=guest_id).update(owner=player)
    for theirs in Progress.objects.filter(player_id=guest_id):
        own, _new = Progress.objects.get_or_create(player=player, variant=theirs.variant)
        mined = player.puzzle_answers.filter(puzzle__variant=own.variant, puzzle__owner=None)
        own.used = mined.count()
        waiting = (each for each in (theirs.current, own.current) if each)
        own.current = next((each for each in waiting if not mined.filter(puzzle=each)), None)
        own.save()
        theirs.delete()
