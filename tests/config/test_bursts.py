"""What gives way while requests queue."""

import time

import pytest
from celery import Task
from django.core.cache import cache

from config.base.bursts import BURST_KEY, BURST_SECONDS, BurstDetector, in_burst
from games.deals import pool
from games.deals.store import find_winnable
from games.help import tasks as help_tasks
from games.models import Deal, Review
from games.reviews.tasks import review_games, review_opened_games
from tests.support.positions import ONE_TURN_FROM_HOME


@pytest.fixture
def put_off(monkeypatch):
    """Starts a burst, and lists each task that is sent for after it."""
    names = []

    def send(task, arguments, countdown, **_):
        if countdown == BURST_SECONDS:
            names.append(task.name.rpartition(".")[2])

    monkeypatch.setattr(Task, "apply_async", send)
    cache.set(BURST_KEY, True)
    return names


def test_only_a_request_that_waited_long_starts_a_burst():
    detector = BurstDetector()
    detector.request_began(time.monotonic() + 60)
    assert not in_burst()
    detector.request_began(time.monotonic() - 1)
    assert in_burst()


def test_only_an_opened_review_is_made_in_a_burst(ann, bob, put_off):
    opened, other = (
        client.play(client.new_game("hard", position=ONE_TURN_FROM_HOME), "resign")["id"]
        for client in (ann, bob)
    )
    Review.objects.create(game_id=other, waiting=Review.Waiting.FOR_SCORES)
    ann.get(f"/api/v1/games/{opened}/review")

    def waiting():
        review_games()
        review_opened_games()
        return [str(review.pk) for review in Review.objects.filter(scores__isnull=True)]

    assert (waiting(), put_off) == ([other], ["review_games"])
    cache.delete(BURST_KEY)
    assert waiting() == []


def test_hints_odds_and_the_fair_search_are_put_off(db, settings, put_off):
    settings.YUKON_FAIR_SHARE = 50
    deal = find_winnable("kings")
    deal.hints_pending, deal.secret_until = True, "2999-01-01T00:00Z"
    deal.save()
    help_tasks.prepare_hints(deal.pk)
    help_tasks.prepare_odds(deal.pk)
    pool.find_fair_deals()
    assert put_off == ["prepare_hints", "prepare_odds", "find_fair_deals"]
    assert Deal.objects.get().hints_pending
