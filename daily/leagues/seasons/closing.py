"""Keeps a season's members and scoring as they stood when its last board closed."""

from collections.abc import Iterable
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from daily import days
from daily.events import announce
from daily.leagues import scores
from daily.leagues.models import League, Season, SeasonMember


def close_due(league_id: UUID) -> None:
    """Call before any change to the league's members or scoring, and before reading a season.

    So it makes no difference how long after the close this first runs.
    """
    if _due(league_id):
        with transaction.atomic():
            for league in League.objects.select_for_update().filter(pk=league_id):
                for season in _due(league_id):
                    _close(season, league)


def _due(league_id: UUID) -> list[Season]:
    ended = Season.objects.filter(
        league_id=league_id, is_over=False, last_day__lte=days.day_of(timezone.now())
    )
    return [season for season in ended if days.has_closed(season.last_day)]


def _close(season: Season, league: League) -> None:
    season.is_over, season.scoring, season.variant = True, league.scoring, league.variant
    season.save(update_fields=["is_over", "scoring", "variant"])
    players: Iterable[int] = league.members.order_by("pk").values_list("player_id", flat=True)
    SeasonMember.objects.bulk_create(SeasonMember(season=season, player_id=one) for one in players)
    announce(league.pk)


def keep_without_name(player: Player) -> None:
    """In the transaction that deletes the player, after they have left their leagues."""
    for member in SeasonMember.objects.filter(player=player).select_related("season"):
        season = member.season
        by_day = scores.by_day(season, [player.pk], season.first_day, season.last_day)[player.pk]
        member.player, member.days = None, [scores.unpack(score) for score in by_day]
        member.save(update_fields=["player", "days"])
