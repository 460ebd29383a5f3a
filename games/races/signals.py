from django.dispatch import Signal

# A lobby that others can join was made. Sent inside the transaction. Arguments: lobby, host.
lobby_opened = Signal()

# Someone asks for a league's lobby, and a receiver returns True if they may have it.
# This one is a question, and may come outside a transaction. Arguments: lobby, player.
league_lobby_sought = Signal()
