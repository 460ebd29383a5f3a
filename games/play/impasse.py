from games.models import Game
from games.rules import Position
from games.rules.endings import Impasse, way_forward


def mark_impasse(game: Game, position: Position) -> None:
    way = way_forward(position)
    game.stuck = way is Impasse.STUCK
    game.circling = way is Impasse.CIRCLING
