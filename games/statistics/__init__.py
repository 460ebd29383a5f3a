"""Players' records, and the times made on a shared deal."""
