"""Reads deal files as people save and type them: bytes, then rows, then positions."""

from games.deals.files.positions import MAX_DEALS, read_deals, read_positions
from games.deals.files.text import (
    MAX_BYTES,
    TOO_MANY_BYTES,
    DealFileError,
    TooLargeError,
    read_file,
)

__all__ = [
    "MAX_BYTES",
    "MAX_DEALS",
    "TOO_MANY_BYTES",
    "DealFileError",
    "TooLargeError",
    "read_deals",
    "read_file",
    "read_positions",
]
