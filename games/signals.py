"""What the apps above hear of a game. Each is sent inside the transaction, once it is saved."""

from django.dispatch import Signal

# A watched game took actions or help. Other games pay nothing for listeners. Argument: game.
game_changed = Signal()

# Any game was won or resigned. Argument: game.
game_ended = Signal()

# Follows `game_ended` for a win. Argument: game.
game_won = Signal()
