"""Replays by the rules what a device played by itself, and stores it as a game."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts.locks import lock_player
from accounts.models import Player
from config.base.errors import Refusal, not_found
from games.models import Deal, Game
from games.play.acting import act
from games.play.impasse import mark_impasse
from games.play.refusals import GameRefusal
from games.rules.actions import Action


@dataclass(frozen=True, kw_only=True)
class Log:
    """The actions of a game from `version` on. The device chose the id, so it is filed once."""

    id: UUID
    deal: str
    started_ago_ms: int
    version: int
    actions: Sequence[Action]
    ago_ms: Sequence[int]


@transaction.atomic
def file_log(player: Player, log: Log) -> Game:
    """All or nothing: unlike a guess at a hidden card, an illegal action here means a bad log."""
    lock_player(player.pk)
    deal = Deal.objects.filter(source=Deal.Source.OFFLINE, code=log.deal).first()
    if deal is None:
        raise not_found("This site handed out no such deal for offline play.")
    if not Game.objects.filter(pk=log.id, player=player, deal=deal).exists():
        _begin(player, deal, log)
    try:
        return act(player, log.id, log.version, log.actions, log.ago_ms)
    except GameRefusal as refusal:
        # Without the game, which is about to be rolled back.
        raise Refusal(refusal.code, refusal.detail, refusal.status, **refusal.extra) from None


def _begin(player: Player, deal: Deal, log: Log) -> None:
    started_at = timezone.now() - timedelta(milliseconds=log.started_ago_ms)
    game = Game(
        id=log.id,
        player=player,
        deal=deal,
        variant=deal.variant,
        position=deal.position,
        winnable=True,
        time_counts=False,
        started_at=started_at,
        acted_at=started_at,
        running_since=started_at,
    )
    mark_impasse(game, deal.start)
    try:
        game.save(force_insert=True)
    except IntegrityError:
        raise Refusal("id_taken", "Another game has this id.", 409) from None
