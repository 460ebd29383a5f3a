"""From a file's bytes to its numbered lines, less the blank ones."""

import io
import sys
from collections.abc import Iterator
from pathlib import Path

import charset_normalizer

from games.deals.files.errors import DealFileError, TooLargeError

MAX_BYTES = 5 * 1024 * 1024
TOO_MANY_BYTES = "A file of deals may be at most 5 MB. Split it into smaller ones."
NOT_TEXT = (
    "This is not a text file, or its encoding is unclear. Save it as plain text, CSV or a "
    "KPatience game, in UTF-8. UTF-16 with suit symbols needs a byte order mark (BOM)."
)
# What editors and spreadsheets save. Among all that the library knows, some rare code page
# often fits a file of suit symbols better than UTF-8 does.
UNICODE = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
CODE_PAGES = [f"cp{number}" for number in (*range(1250, 1259), 850, 866, 874, 932, 949, 950)]
ENCODINGS = [*UNICODE, *CODE_PAGES, "gb18030"]


def read_file(name: str) -> bytes:
    """The file, or standard input for "-", up to one byte past the limit."""
    try:
        if name == "-":
            return sys.stdin.buffer.read(MAX_BYTES + 1)
        with Path(name).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise DealFileError(f"Cannot read {name!r}: {error.strerror}.") from None


def decode(content: bytes) -> str:
    if len(content) > MAX_BYTES:
        raise TooLargeError(TOO_MANY_BYTES)
    match = charset_normalizer.from_bytes(
        content, cp_isolation=ENCODINGS, preemptive_behaviour=False
    ).best()
    if match is None or "\0" in str(match):
        raise DealFileError(NOT_TEXT)
    return str(match)


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    # Unlike splitlines(), this counts lines as an editor does.
    lines = enumerate(io.StringIO(text, newline=None), 1)
    return ((number, line) for number, line in lines if not line.isspace())
