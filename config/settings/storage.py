"""The database and the cache: PostgreSQL and Redis when given, else files in the data folder."""

import re
from typing import Any

from environ import Env

from config.settings import environment
from config.settings.site import YUKON_DATA_DIR

REDIS_TIMEOUT_SECONDS = 0.25
REDIS_URL = environment.server_url(
    "REDIS_URL", ("redis", "rediss"), "redis://:password@host:6379/0", needs_host=False
)


def _postgresql(url: str) -> dict[str, Any]:
    malformed = environment.bad_server_url("DATABASE_URL", "postgres://user:password@host/name")
    if not url.startswith(("postgres://", "postgresql://")):
        raise malformed
    try:
        database: dict[str, Any] = Env.db_url_config(url)  # type: ignore[no-untyped-call]
    except ValueError:
        raise malformed from None
    # A password with a slash after digits reads as a port, and its end as part of the name.
    if re.search("@.*/", database["NAME"]):
        raise malformed
    # A pooler in transaction mode would look for such a cursor on another connection.
    database.setdefault("DISABLE_SERVER_SIDE_CURSORS", True)
    database["OPTIONS"] = {"connect_timeout": 2, **database.get("OPTIONS", {})}
    return database | {"CONN_MAX_AGE": None}


def _sqlite() -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": YUKON_DATA_DIR / "yukon.sqlite3",
        # A connection plans its queries by the statistics that there were when it opened.
        "CONN_MAX_AGE": 300,
        "OPTIONS": {
            # Writers queue for the file's one lock at BEGIN, where waiting is safe.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL",
        },
    }


_database_url = environment.text("DATABASE_URL")
DATABASES = {"default": _postgresql(_database_url) if _database_url else _sqlite()}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CACHES = {"default": {"BACKEND": "config.base.cache.SharedCache"}}
