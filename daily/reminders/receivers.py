"""Leaves the telling to a worker, so that no win waits for it or fails with it."""

from typing import Any

from django.dispatch import receiver

from config.base.jobs.queueing import enqueue
from daily.reminders import news
from games.models import Game
from games.signals import game_won


@receiver(game_won)
def follow_win(game: Game, **_: Any) -> None:
    if game.board_date and news.listening_mates(game.player_id).exists():
        enqueue("daily.reminders.tasks.tell_the_beaten", str(game.pk))
