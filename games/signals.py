from django.dispatch import Signal

# Sent inside the winning transaction, once the game is saved. Argument: game.
game_won = Signal()
