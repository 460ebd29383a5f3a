"""Reads environment variables, and refuses bad values by name."""

import os
import secrets
import sys
import tempfile
from pathlib import Path
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.core.exceptions import ImproperlyConfigured

PROJECT_DIR = Path(__file__).resolve().parents[2]
MIN_SECRET_LENGTH = 50


def text(name: str, default: str = "") -> str:
    """An empty value counts as unset, as compose files pass absent variables that way."""
    return os.environ.get(name, "").strip() or default


def whole_number(name: str, default: int, minimum: int = 0) -> int:
    value = text(name, str(default))
    if not value.isdecimal() or int(value) < minimum:
        raise ImproperlyConfigured(f"{name} must be a whole number from {minimum}, not {value!r}.")
    return int(value)


def switch(name: str, default: bool) -> bool:
    return choice(name, "on" if default else "off", ("on", "off")) == "on"


def choice(name: str, default: str, allowed: tuple[str, ...]) -> str:
    value = text(name, default).lower()
    if value not in allowed:
        raise ImproperlyConfigured(f"{name} must be {' or '.join(allowed)}, not {value!r}.")
    return value


def choices(name: str, default: str, allowed: tuple[str, ...]) -> list[str]:
    """The chosen values, in the order of `allowed`."""
    chosen = text(name, default).replace(",", " ").split()
    for value in chosen:
        if value not in allowed:
            raise ImproperlyConfigured(f"{name} has {value!r}; choose from {', '.join(allowed)}.")
    return [value for value in allowed if value in chosen]


def time_zone(name: str, default: str) -> str:
    value = text(name, default)
    try:
        ZoneInfo(value)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ImproperlyConfigured(
            f"{name} must be a time zone such as America/Whitehorse, not {value!r}."
        ) from None
    return value


def data_dir() -> Path:
    folder = Path(text("YUKON_DATA_DIR") or _default_data_dir()).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot make the data folder {folder} ({error.strerror}). Set YUKON_DATA_DIR."
        ) from None
    return folder


def _default_data_dir() -> Path:
    if (PROJECT_DIR / "manage.py").exists():
        return PROJECT_DIR / ".data"
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Application Support" / "yukon"
    return Path(text("XDG_DATA_HOME") or Path.home() / ".local" / "share") / "yukon"


def secret_key(folder: Path) -> str:
    if given := text("YUKON_SECRET_KEY"):
        if len(given) < MIN_SECRET_LENGTH or len(set(given)) < 10:
            raise ImproperlyConfigured(
                f"YUKON_SECRET_KEY must be {MIN_SECRET_LENGTH} or more random characters. "
                "`openssl rand -hex 32` makes one."
            )
        return given
    path = folder / "secret-key"
    try:
        if not path.exists():
            _create_once(path, secrets.token_urlsafe(50))
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot keep a secret key in {folder} ({error.strerror}). Set YUKON_DATA_DIR."
        ) from None


def _create_once(path: Path, content: str) -> None:
    """Link a finished file into place, so that processes starting together agree on it."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        draft.write(content)
        draft.flush()
        try:
            os.link(draft.name, path)
        except FileExistsError:
            return
