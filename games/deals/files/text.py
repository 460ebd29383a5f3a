"""From a file's bytes to its numbered lines."""

import io
import sys
from collections.abc import Iterator
from pathlib import Path

import chardet

MAX_BYTES = 5 * 1024 * 1024
TOO_MANY_BYTES = "A file of deals may be at most 5 MB. Split it into smaller ones."
NOT_TEXT = (
    "This is not a text file, or its encoding is unclear. Save it as plain text, CSV or a "
    "KPatience game, in UTF-8. UTF-16 with suit symbols needs a byte order mark (BOM)."
)


class DealFileError(ValueError):
    """A file that cannot be read. The message is one line that names the place and the cause."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message if line is None else f"Line {line}: {message}")


class TooLargeError(DealFileError):
    """A file over one of the limits."""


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
    # With every era allowed, cards and one accented letter are taken for a mainframe's EBCDIC.
    era = chardet.EncodingEra.MODERN_WEB
    encoding = chardet.detect(content, encoding_era=era, max_bytes=MAX_BYTES)["encoding"]
    if encoding is None:
        raise DealFileError(NOT_TEXT)
    return content.decode(encoding, errors="replace")


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    # Unlike splitlines(), this counts lines as an editor does.
    lines = enumerate(io.StringIO(text, newline=None), 1)
    return ((number, line) for number, line in lines if not line.isspace())
