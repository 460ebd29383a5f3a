"""Shares the workers among the players who wait for reviews: a short turn each, in rotation."""

import time
from datetime import timedelta

from django.db.models import Max, QuerySet
from django.utils import timezone

from games.frames import game_frames
from games.models import Review
from games.reviews.examining import GLANCE_SECONDS, SECONDS_PER_POSITION, Examination

TURN_SECONDS = 0.3
# Once a review has had this long, the rest of its positions get a glance each.
FULL_EFFORT_SECONDS = 30
# If its worker is killed, a turn ends by itself after this long.
LONGEST_TURN = timedelta(seconds=30)


def waiting_reviews() -> QuerySet[Review]:
    return Review.objects.filter(findings__isnull=True)


def take_next_turn() -> bool:
    """False if no review is waiting for a worker."""
    now = timezone.now()
    players = waiting_reviews().values_list("game__player_id").annotate(last_turn=Max("turn_at"))
    longest_waiting = players.filter(last_turn__lte=now).order_by("last_turn").first()
    if longest_waiting is None:
        return False
    # A player's newest review is the one that they are looking at.
    own = waiting_reviews().filter(game__player_id=longest_waiting[0]).order_by("-requested_at")
    review = own.select_related("game__deal").first()
    # Of several workers that chose it, only one can claim it.
    if review and own.filter(pk=review.pk, turn_at__lte=now).update(turn_at=now + LONGEST_TURN):
        _work_on(review)
        # Even if that review is done, the player goes to the back of the line.
        own.filter(pk__in=own.values("pk")[:1]).update(turn_at=timezone.now())
    return True


def _work_on(review: Review) -> None:
    started = time.monotonic()
    has_time = review.seconds_spent < FULL_EFFORT_SECONDS
    examination = Examination(review.game.deal, game_frames(review.game), review.draft)
    while not examination.is_done:
        examination.examine_next(SECONDS_PER_POSITION if has_time else GLANCE_SECONDS)
        if time.monotonic() - started > TURN_SECONDS:
            break
    row = waiting_reviews().filter(pk=review.pk)
    done = len(examination.draft)
    if examination.is_done:
        row.update(findings=examination.conclude(), draft=[], frames_done=done)
    else:
        spent = review.seconds_spent + time.monotonic() - started
        row.update(
            draft=examination.draft, frames_done=done, seconds_spent=spent, turn_at=timezone.now()
        )
