"""Shares the workers among the players who wait for reviews: a short turn each, in rotation.

Those who have opened a review go before those who only wait for a score, and only they
are served in a burst of requests.
"""

import time
from datetime import timedelta
from typing import Any

from celery import shared_task
from django.db import transaction
from django.db.models import Max, QuerySet
from django.dispatch import receiver
from django.utils import timezone

from accounts.players import lock_player
from config.base.jobs import enqueue, hurry, wait_out_burst, work_in_turns
from games.frames import game_frames
from games.models import SKILL_FROM_MOVES, Game, Mode, Review
from games.play.actions import record_skill
from games.reviews.analysis import Examination, score
from games.signals import game_ended, game_reviewed

TURN_SECONDS = 0.3
# If its worker is killed, a turn ends by itself after this long.
LONGEST_TURN = timedelta(seconds=30)


def waiting_reviews() -> QuerySet[Review]:
    return Review.objects.filter(waiting__gt=Review.Waiting.NO)


def take_next_turn(need: Review.Waiting = Review.Waiting.FOR_SCORES) -> bool:
    """False if no review of that need or more is waiting for a worker."""
    now = timezone.now()
    players = waiting_reviews().filter(waiting__gte=need).values_list("game__player_id")
    players = players.annotate(last_turn=Max("turn_at"), need=Max("waiting"))
    longest_waiting = players.filter(last_turn__lte=now).order_by("-need", "last_turn").first()
    if longest_waiting is None:
        return False
    # A player's newest review is the one that they are looking at.
    own = waiting_reviews().filter(game__player_id=longest_waiting[0])
    own = own.order_by("-waiting", "-requested_at")
    review = own.select_related("game__deal").first()
    # Of several workers that chose it, only one can claim it.
    if review and own.filter(pk=review.pk, turn_at__lte=now).update(turn_at=now + LONGEST_TURN):
        _work_on(review)
        # Even if that review is done, the player goes to the back of the line.
        own.filter(pk__in=own.values("pk")[:1]).update(turn_at=timezone.now())
    return True


def _work_on(review: Review) -> None:
    started = time.monotonic()
    game, frames = review.game, game_frames(review.game)
    examination = Examination(game.deal, frames, review.draft, review.nodes_spent)
    while not examination.is_done:
        examination.examine_next()
        if time.monotonic() - started > TURN_SECONDS:
            break
    row = waiting_reviews().filter(pk=review.pk)
    progress = {"frames_done": len(examination.draft), "nodes_spent": examination.nodes_spent}
    if not examination.is_done:
        row.update(draft=examination.draft, turn_at=timezone.now(), **progress)
        return
    findings = examination.conclude()
    scores = score(frames, findings, sampled=examination.is_sampled)
    if not _earns_skill(game):
        scores["skill"] = None
    # The game first: if the worker dies in between, the review is still waiting.
    if scores["skill"] is not None:
        record_skill(game, scores["skill"])
    game_reviewed.send(Game, game=game, frames=frames, findings=findings)
    row.update(findings=findings, scores=scores, draft=[], waiting=Review.Waiting.NO, **progress)


def _earns_skill(game: Game) -> bool:
    return not game.assisted and game.moves >= SKILL_FROM_MOVES


@shared_task
def review_games() -> None:
    work_in_turns(review_games, lambda: not wait_out_burst(review_games) and take_next_turn())


@shared_task
def review_opened_games() -> None:
    work_in_turns(review_opened_games, lambda: take_next_turn(Review.Waiting.OPENED))


def is_withheld(game: Game) -> bool:
    """Whether the deal is secret from this player. A winner has seen every card."""
    return game.deal.is_secret() and game.status != Game.Status.WON


@receiver(game_ended)
def queue_review(game: Game, **_: Any) -> None:
    """Profiles and leagues show the skill of games whose review nobody opens."""
    if _earns_skill(game) and game.mode != Mode.CUSTOM:
        Review.objects.create(game=game, waiting=Review.Waiting.FOR_SCORES)
        enqueue(review_games)


def request_review(game: Game, need: Review.Waiting) -> Review | None:
    """The review so far, queued if it lacks scores. None while it is withheld."""
    if is_withheld(game):
        return None
    task = review_opened_games if need == Review.Waiting.OPENED else review_games
    review = Review.objects.filter(game=game).first()
    if review is None:
        with transaction.atomic():
            lock_player(game.player_id)
            review = Review.objects.get_or_create(game=game, defaults={"waiting": need})[0]
    elif review.scores is None and review.waiting < need:
        unscored = Review.objects.filter(game=game, scores__isnull=True)
        unscored.update(waiting=need, requested_at=timezone.now())
    if review.scores is None:
        enqueue(task)
    if need == Review.Waiting.OPENED:
        if review.opened_at is None:
            Review.objects.filter(game=game, opened_at=None).update(opened_at=timezone.now())
        if review.scores is None:
            hurry(task)
    return review
