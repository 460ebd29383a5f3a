"""Another try at one position of a finished game."""

from collections.abc import Sequence

from config.base.errors import Refusal
from games.models import Game
from games.odds.estimates import estimate_within
from games.odds.marks import Mark
from games.reviews.asking import frames_from
from games.reviews.coaching import Weighing, weigh
from games.reviews.explaining import explain
from games.rules import IllegalMoveError, Move, makes_progress, play
from games.rules.sight import Sight
from games.solving import Odds

LONGEST_SECONDS = 2.0


def try_again(game: Game, frame_index: int, moves: Sequence[Move]) -> Weighing:
    """Weigh the last of `moves`, made from a frame after the shuffles that come before it.

    If it is as good as the best, `why` says how it differs from a worse move in the game.
    """
    frames = frames_from(game, frame_index)
    start = sight = frames[0].sight
    for number, move in enumerate(moves, 1):
        try:
            after = play(sight.position, move)
        except IllegalMoveError as error:
            raise Refusal("illegal_move", str(error)) from None
        if makes_progress(sight.position, move) != (number == len(moves)):
            detail = "moves: The last move must make progress, and no other may."
            raise Refusal("invalid_request", detail)
        if number < len(moves):
            sight = sight.at(after)
    weighing = weigh(_odds(game, sight), sight, moves[-1])
    if weighing is None:
        raise Refusal("no_odds", "The solver cannot tell the odds of this move.", 409)
    made = frames[1].action if frames[1:] else None
    if weighing["mark"] == Mark.BEST and isinstance(made, Move):
        first_try = weigh(_odds(game, start), start, made)
        if first_try and first_try["mark"] != Mark.BEST:
            weighing["why"] = explain(start, moves, made, "Your move in the game")
    return weighing


def _odds(game: Game, sight: Sight) -> Odds:
    """The review's own figures or none, so that a try is marked as that move would have been."""
    odds, is_whole = estimate_within(game.deal_id, sight, LONGEST_SECONDS)
    if not is_whole:
        raise Refusal("no_odds", "The solver could not work out the odds in time.", 409)
    return odds
