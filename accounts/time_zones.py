"""A player's time zone, and the note of their last visit, which keeps that zone in use."""

from datetime import timedelta
from functools import cache
from zoneinfo import available_timezones

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext
from rest_framework import serializers

from accounts.models import Player
from accounts.players import lock_player
from accounts.signals import player_returned, time_zone_chosen
from config.base import fields

# After a shorter absence, all the boards that have been made still allow for the player's zone.
LONG_ABSENCE = timedelta(days=20)
NAME_LENGTH = 64

known_names = cache(available_timezones)


class TimeZoneField(fields.Text):
    """An IANA name. Old spellings, such as Asia/Calcutta, are kept as they are."""

    def run_validation(self, data: object = serializers.empty) -> str:
        if isinstance(data, str) and data not in known_names():
            raise serializers.ValidationError(
                gettext("%(text)s is not a known time zone. Give one such as America/Whitehorse.")
                % {"text": repr(data[:NAME_LENGTH])}
            )
        return str(super().run_validation(data))


@transaction.atomic
def choose_time_zone(player: Player, name: str) -> Player:
    player = lock_player(player.pk)
    if name != player.time_zone:
        time_zone_chosen.send(Player, player=player, name=name)
    return player


def note_visit(player: Player) -> None:
    """At most one write a day, and none for a player who follows the site's zone."""
    today = timezone.now().date()
    if not player.time_zone or (player.visited_on and player.visited_on >= today):
        return
    if player.visited_on and today - player.visited_on < LONG_ABSENCE:
        Player.objects.filter(pk=player.pk).update(visited_on=today)
        player.visited_on = today
        return
    with transaction.atomic():
        player_returned.send(Player, player=lock_player(player.pk))
    player.refresh_from_db(fields=["time_zone", "kept_date", "kept_until", "visited_on"])
