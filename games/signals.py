"""What the apps above hear. A game's signals are sent inside the transaction, once it is saved."""

from django.dispatch import Signal

# A watched game took actions or help. Other games pay nothing for listeners. Arguments: game,
# furthest_before, and clock_changed, which is true if its clock may have stopped or started.
game_changed = Signal()

# Any game was won or resigned. Argument: game.
game_ended = Signal()

# A worker added a deal to a fair pool. Sent outside any transaction.
fair_deal_pooled = Signal()

# A finished game's review gave it a skill. Argument: game.
game_scored = Signal()
