"""Signals for the apps above this one. Each is sent inside the transaction that causes it."""

from django.dispatch import Signal

# A guest signed up or logged in. Arguments: guest_id, player.
guest_joined = Signal()

# A player left or returned to the public leaderboards. Arguments: player.
listing_changed = Signal()

# A locked player wants another time zone, which a receiver stores. Arguments: player, name.
time_zone_chosen = Signal()

# A locked player who has a time zone is back after weeks away. Arguments: player.
player_returned = Signal()

# A player is about to be deleted, and is locked. Arguments: player.
player_leaving = Signal()

# Someone wants to sign up, and a receiver returns True if the invitation is a good one of its own.
# This one is a question, and may come outside a transaction. Arguments: code.
invitation_shown = Signal()
