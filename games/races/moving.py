"""Follows the racers' games. A move costs one read and one write; only an ending takes a lock."""

from games.models import Game
from games.races import progress, results
from games.races.events import tell_move
from games.races.finding import lock_lobby
from games.races.models import Racer, State


def follow(game: Game) -> None:
    """In the transaction that changed the game."""
    racing = Racer.objects.filter(game=game, status=Racer.Status.RACING)
    racer = next(iter(racing.select_related("race__lobby")), None)
    if racer is None:
        return
    if not game.is_over:
        _note(racer, game)
        return
    race = results.settle(lock_lobby(racer.race.lobby_id), game.acted_at)
    if race is None or race.pk != racer.race_id:
        return
    racer.race = race
    if not _note(racer, game):
        return
    if game.status == Game.Status.WON:
        results.record_win(race, racer, game)
    else:
        results.record_forfeit(race, racer, game.acted_at)


def _note(racer: Racer, game: Game) -> bool:
    """Whether the move came in time to count."""
    race = racer.race
    if race.state(game.acted_at) == State.OVER:
        return False
    ms = race.ms_at(game.acted_at)
    # Several actions in one request can reach further than where they end.
    if game.furthest > progress.furthest(racer.progress):
        racer.progress = progress.extended(racer.progress, ms, game.furthest)
    racer.progress = progress.extended(racer.progress, ms, game.how_far)
    racer.version, racer.moves = game.version, game.moves
    still_racing = Racer.objects.filter(pk=racer.pk, status=Racer.Status.RACING)
    if not still_racing.update(version=racer.version, moves=racer.moves, progress=racer.progress):
        return False
    tell_move(racer)
    return True
