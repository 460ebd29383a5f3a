"""From a file's bytes to its numbered lines, less the blank ones."""

import codecs
import io
import sys
from collections.abc import Iterator
from pathlib import Path

from games.deals.files.errors import DealFileError, TooLargeError

MAX_BYTES = 5 * 1024 * 1024
TOO_MANY_BYTES = "A file of deals may be at most 5 MB. Split it into smaller ones."
NOT_TEXT = "This is not a text file. Save it as plain text or as CSV."

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def read_file(name: str) -> bytes:
    """The file, or standard input for "-", up to one byte past the limit."""
    try:
        if name == "-":
            return sys.stdin.buffer.read(MAX_BYTES + 1)
        with Path(name).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise DealFileError(f"Cannot read {name!r}: {error.strerror}.") from None


def numbered_lines(content: bytes) -> Iterator[tuple[int, str]]:
    if len(content) > MAX_BYTES:
        raise TooLargeError(TOO_MANY_BYTES)
    text = _decode(content)
    if "\0" in text:
        raise DealFileError(NOT_TEXT)
    # Unlike splitlines(), this counts lines as an editor does.
    lines = enumerate(io.StringIO(text, newline=None), 1)
    return ((number, line) for number, line in lines if not line.isspace())


def _decode(content: bytes) -> str:
    """Only cards need to survive, so a title in some other encoding does no harm."""
    for mark, encoding in BYTE_ORDER_MARKS.items():
        if content.startswith(mark):
            return content.decode(encoding, "replace")
    # In UTF-16 without a mark, the high byte of most characters is zero.
    even, odd = content[::2].count(0), content[1::2].count(0)
    if abs(even - odd) > len(content) / 4:
        return content.decode("utf-16-le" if odd > even else "utf-16-be", "replace")
    try:
        return content.decode()
    except UnicodeDecodeError:
        return content.decode("cp1252", "replace")
