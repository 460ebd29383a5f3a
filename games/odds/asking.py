"""A player's request for the odds of their game in play."""

from games.models import Game
from games.odds.estimates import estimate_at_length, estimate_quickly
from games.odds.memory import sight_now
from games.searches import Search
from games.solving import Odds


def _in_full(game: Game) -> Odds:
    return estimate_at_length(game, sight_now(game))


ODDS = Search[Odds](
    "games.tasks.estimate_odds",
    quickly=lambda game: estimate_quickly(game, sight_now(game)),
    in_worker=_in_full,
    without_worker=_in_full,
)
