"""accounts.locks gives their order."""

from config.base.rows import AdvisoryLock

# Shared to start a board; taken alone to make or change one.
SCHEDULE = AdvisoryLock(int.from_bytes(b"schedule"))
# Shared to change one player's results; taken alone to void a board.
RESULTS = AdvisoryLock(int.from_bytes(b"results"))
