"""Signals for higher apps. A game's are sent once it is saved."""

from django.dispatch import Signal

# A game whose mode `has_listeners` took actions or help. Arguments: game, and before, as it was.
# Only a milestone (see games.play.actions) or help has a transaction, and holds the player's lock.
game_changed = Signal()

# Any game was won or resigned. Sent in the transaction. Argument: game.
game_ended = Signal()

# A worker added a deal to a fair pool. Sent outside any transaction.
fair_deal_pooled = Signal()

# A finished game's review gave it a skill. Argument: game.
game_scored = Signal()

# A game's review was finished. Sent outside any transaction. Arguments: game, frames, findings.
game_reviewed = Signal()

# The search for fair deals offers some of its share of time, outside any transaction. A receiver
# returns True if it used it. Arguments: deadline, by `time.monotonic`, and is_spare, which is
# true if the search itself has nothing to do.
turn_offered = Signal()
