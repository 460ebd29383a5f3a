"""What reminders do when a game is won or an account is deleted."""

from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import player_leaving
from config.base.jobs.queueing import enqueue
from daily.reminders import news
from daily.reminders.models import Subscriber
from games.models import Game
from games.signals import game_ended


@receiver(game_ended)
def follow_win(game: Game, **_: Any) -> None:
    """Leaves the telling to a worker, so that no win waits for it or fails with it."""
    is_daily_win = game.board_date and game.status == Game.Status.WON
    if is_daily_win and news.listening_mates(game.player_id).exists():
        enqueue("daily.reminders.tasks.tell_the_beaten", str(game.pk))


@receiver(player_leaving)
def hold_subscriber(player: Player, **_: Any) -> None:
    """The sweep then passes it over. A reminder added now would fail the deletion."""
    Subscriber.objects.select_for_update().filter(player=player).first()
