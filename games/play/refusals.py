from config.base.errors import Refusal
from games.models import Game


class GameRefusal(Refusal):
    """A refusal whose reply also shows the game, so that the caller can catch up."""

    def __init__(self, game: Game, code: str, detail: str, status: int = 400) -> None:
        super().__init__(code, detail, status)
        self.game = game


def version_conflict(game: Game) -> GameRefusal:
    detail = f"The game is at version {game.version}, and this request does not fit its log."
    return GameRefusal(game, "version_conflict", detail, 409)


def game_over(game: Game) -> GameRefusal:
    return GameRefusal(game, "game_over", f"This game is over: it was {game.status}.")


def no_break_left(game: Game) -> GameRefusal:
    had = f"You have had this game's {game.max_breaks} breaks."
    return GameRefusal(
        game, "no_break_left", had if game.max_breaks else "This game has no breaks."
    )


def timed_game(game: Game, done: str) -> GameRefusal:
    return GameRefusal(game, "timed_game", f"A game cannot be {done} while others compete with it.")
