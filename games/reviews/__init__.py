"""Looks back over a finished game: where it could still be won, and where that ended."""
