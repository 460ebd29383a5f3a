from datetime import timedelta

import pytest
import time_machine
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import Player
from accounts.tasks import prune_logins
from games.deals import pool
from games.models import Deal, Game, Hint
from games.tasks import prune
from tests.support.positions import ONE_TURN_FROM_HOME

pytestmark = pytest.mark.postgresql


def days_later(days):
    return time_machine.travel(timezone.now() + timedelta(days=days))


def test_guests_games_go_when_abandoned_and_users_games_never(ann, guest, run_worker):
    kept = ann.new_game()
    guest.new_game()
    begun = guest.play(guest.new_game("hard", position=ONE_TURN_FROM_HOME), "KS-1")

    def remaining():
        return {str(pk) for pk in Game.objects.values_list("pk", flat=True)}

    with days_later(8):
        prune()
    assert remaining() == {kept["id"], begun["id"]}
    with days_later(91):
        prune()
        run_worker()
    assert remaining() == {kept["id"]}
    assert list(Player.objects.all()) == [ann.player]
    assert guest.game(begun)["code"] == "not_authenticated"


def test_hints_stay_only_for_deals_that_are_waiting_or_in_play(ann, run_worker):
    pool.fill_pools()
    run_worker()
    for deal in Deal.objects.all():
        Hint.objects.create(deal=deal, key=0, verdict="lost")
    active = ann.new_game("easy", winnable=True)
    ann.new_game("medium", winnable=True)
    with days_later(3):
        ann.play(active, "pause")
        prune()
    wanted = Deal.objects.filter(pooled=True) | Deal.objects.filter(code=active["deal"])
    assert set(Hint.objects.values_list("deal", flat=True)) == {deal.pk for deal in wanted}


def test_only_expired_logins_are_pruned(ann):
    prune_logins()
    assert Session.objects.count() == 1
    with days_later(366):
        prune_logins()
    assert not Session.objects.exists()
