class DealFileError(ValueError):
    """A file that cannot be read. The message is one line that names the place and the cause."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message if line is None else f"Line {line}: {message}")


class TooLargeError(DealFileError):
    """A file over one of the limits."""
