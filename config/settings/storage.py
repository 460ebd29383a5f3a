"""The database and the cache: PostgreSQL and Redis when given, else files in the data folder."""

from typing import Any

from django.core.exceptions import ImproperlyConfigured
from environ import Env

from config.settings import environment
from config.settings.site import YUKON_DATA_DIR

REDIS_TIMEOUT_SECONDS = 0.25
REDIS_URL = environment.text("REDIS_URL")
if REDIS_URL and not REDIS_URL.startswith(("redis://", "rediss://")):
    raise ImproperlyConfigured("REDIS_URL must start with redis:// or rediss://.")


def _postgresql(url: str) -> dict[str, Any]:
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must start with postgres:// or postgresql://.")
    database: dict[str, Any] = Env.db_url_config(url)  # type: ignore[no-untyped-call]
    database["OPTIONS"] = {
        "connect_timeout": 2,
        "prepare_threshold": 2,
        **database.get("OPTIONS", {}),
    }
    return database | {"CONN_MAX_AGE": None}


def _sqlite() -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": YUKON_DATA_DIR / "yukon.sqlite3",
        "CONN_MAX_AGE": None,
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

CACHES = {
    "default": {
        "BACKEND": "config.base.cache.backend.SharedCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": {"file": YUKON_DATA_DIR / "cache.sqlite3", "timeout": REDIS_TIMEOUT_SECONDS},
    }
}
