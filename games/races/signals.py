from django.dispatch import Signal

# A lobby that others can join was made. Sent inside the transaction. Arguments: lobby, host.
lobby_opened = Signal()
