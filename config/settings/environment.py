"""Reads environment variables, and refuses bad values by name."""

import ipaddress
import os
import re
import secrets
import sys
import tempfile
from http.cookies import Morsel
from importlib import resources
from pathlib import Path
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, reset_tzpath

import idna
from django.core.exceptions import ImproperlyConfigured

PROJECT_DIR = Path(__file__).resolve().parents[2]
MIN_SECRET_LENGTH = 50
MACHINE_ZONES = Path("/usr/share/zoneinfo")
USUAL_PORTS = {"http": 80, "https": 443}

# Only the tzdata package is read, so that every host knows the same names and the same rules.
reset_tzpath([])


def text(name: str, default: str = "") -> str:
    """An empty value counts as unset, as compose files pass absent variables that way."""
    return os.environ.get(name, "").strip() or default


def whole_number(name: str, default: int, minimum: int = 0) -> int:
    value = text(name, str(default))
    if not value.isdecimal() or int(value) < minimum:
        raise ImproperlyConfigured(f"{name} must be a whole number from {minimum}, not {value!r}.")
    return int(value)


def percentage(name: str, default: int) -> int:
    value = text(name, str(default))
    if not value.isdecimal() or int(value) > 100:
        raise ImproperlyConfigured(f"{name} must be a whole number from 0 to 100, not {value!r}.")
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
    if not MACHINE_ZONES.exists() or (MACHINE_ZONES / value).exists():
        return value
    # Django refuses a name that this folder lacks, so an old name gives way to today's.
    links = resources.files("tzdata.zoneinfo").joinpath("tzdata.zi").read_text()
    link = re.search(rf"^L (\S+) {re.escape(value)}$", links, re.MULTILINE)
    if link and (MACHINE_ZONES / link[1]).exists():
        return link[1]
    raise ImproperlyConfigured(
        f"{name} is {value!r}, which {MACHINE_ZONES} lacks. Update the machine's tzdata package."
    )


def hosts(name: str) -> list[str]:
    found = text(name).lower().replace(",", " ").split()
    for host in found:
        if not re.fullmatch(r"(\*\.)?[a-z0-9][a-z0-9.-]*(:[0-9]{1,5})?", host):
            raise ImproperlyConfigured(
                f"{name} must list hosts such as push.example.org, *.example.org or "
                f"example.org:8443, not {host!r}."
            )
    return found


def cookie_name(name: str, default: str) -> str:
    value = text(name, default)
    # Django keeps cookies of its own under the last two names.
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_.-]*", value) or (
        Morsel().isReservedKey(value) or value in ("csrftoken", "messages")
    ):
        raise ImproperlyConfigured(
            f"{name} must be a name of this site's own, such as yukon-family, not {value!r}."
        )
    return value


def site_url(name: str) -> str:
    """Spelled as a browser sends it in Host and Origin, since those are compared with it."""
    value = text(name).rstrip("/")
    if not value:
        return ""
    if not (_is_url(value, tuple(USUAL_PORTS)) and re.fullmatch(r"\w+://[^/?#@\s]+", value)):
        raise ImproperlyConfigured(
            f"{name} must be like https://example.org, with no path, since the site needs a host "
            f"name or a port to itself. It is {value!r}."
        )
    parts = urlsplit(value)
    try:
        host = _ascii_host(parts.hostname or "")
    except ValueError as error:
        raise ImproperlyConfigured(
            f"{name} must have a valid host name. It is {value!r}: {error}."
        ) from None
    port = "" if parts.port in (None, USUAL_PORTS[parts.scheme]) else f":{parts.port}"
    return f"{parts.scheme}://{host}{port}"


def _ascii_host(host: str) -> str:
    if ":" in host:
        return f"[{ipaddress.IPv6Address(ipaddress.IPv6Address(host).packed)}]"
    if re.fullmatch(r"[a-z0-9][a-z0-9.-]*", host):
        return host.removesuffix(".")
    # Python's own codec is IDNA 2003, which spells "ß" as browsers no longer do.
    return idna.encode(host, uts46=True).decode().removesuffix(".")


def server_url(name: str, schemes: tuple[str, ...], example: str, needs_host: bool = True) -> str:
    value = text(name)
    if value and not _is_url(value, schemes, needs_host):
        raise bad_server_url(name, f"{example} (the schemes are {', '.join(schemes)})")
    return value


def bad_server_url(name: str, example: str) -> ImproperlyConfigured:
    """The value is not quoted, since it holds a password."""
    return ImproperlyConfigured(
        f"{name} must be like {example}. "
        "In the user and password, write / as %2F, ? as %3F, # as %23 and @ as %40."
    )


def _is_url(url: str, schemes: tuple[str, ...], needs_host: bool = True) -> bool:
    try:
        parts = urlsplit(url)
        parts.port  # noqa: B018  (raises unless it is a number)
    except ValueError:
        return False
    if needs_host and not parts.hostname:
        return False
    # An @ in the path is the end of a password that has a slash in it.
    return parts.scheme in schemes and "@" not in parts.path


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
