"""The apps, the logs, and the settings that are Yukon's own."""

import sys

import django_stubs_ext

from config.settings import environment
from config.settings.provider import YUKON_OIDC_URL
from games.rules import VARIANTS

# Lets annotations such as ModelAdmin[Deal] run.
django_stubs_ext.monkeypatch()

DEBUG = environment.switch("YUKON_DEBUG", False)
YUKON_DATA_DIR = environment.data_dir()
SECRET_KEY = environment.secret_key(YUKON_DATA_DIR)

YUKON_DAILY_VARIANTS = environment.choices("YUKON_DAILY_VARIANTS", "kings,hard", tuple(VARIANTS))
YUKON_MIN_MS_PER_MOVE = environment.whole_number("YUKON_MIN_MS_PER_MOVE", 250)
YUKON_RATE_LIMITS = environment.switch("YUKON_RATE_LIMITS", True)
YUKON_PAST_DAYS = environment.whole_number("YUKON_PAST_DAYS", 14)
YUKON_POOL_SIZE = environment.whole_number("YUKON_POOL_SIZE", 20)
YUKON_FAIR_SHARE = environment.percentage("YUKON_FAIR_SHARE", 33)
YUKON_PUSH_HOSTS = environment.hosts("YUKON_PUSH_HOSTS")
YUKON_CHAT_HOSTS = environment.hosts("YUKON_CHAT_HOSTS")
YUKON_PREPARED_ODDS = environment.whole_number("YUKON_PREPARED_ODDS", 300)
YUKON_METRICS_TOKEN = environment.text("YUKON_METRICS_TOKEN")

TIME_ZONE = environment.time_zone("YUKON_TIME_ZONE", "UTC")
USE_TZ = True

# For config.base.site_name.
SITE_IDENTITY = "config.site.identity.models.current"

INSTALLED_APPS = [
    "config",
    "daily",
    "daily.reminders",
    "games",
    "games.puzzles",
    "games.races",
    "accounts",
    "accounts.words",
    "allauth",
    "allauth.account",
    "allauth.headless",
    "allauth.mfa",
    "allauth.socialaccount",
    # It has no tables, and would slow the start of every process.
    *(["allauth.socialaccount.providers.openid_connect"] if YUKON_OIDC_URL else []),
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "config.base.admin",
    "config.site.identity",
    "config.site.reports",
    "config.site.admin.apps.YukonAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
]

_format = environment.choice(
    "YUKON_LOG_FORMAT", "text" if sys.stderr.isatty() else "json", ("json", "text")
)
_level = environment.choice("YUKON_LOG_LEVEL", "warning", ("debug", "info", "warning", "error"))

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "json": {"()": "config.base.logs.JsonFormatter"},
        "text": {"()": "config.base.logs.TextFormatter"},
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": _format}},
    "root": {"handlers": ["console"], "level": _level.upper()},
    "loggers": {
        # Django warns of every 4xx, which the request log shows anyway.
        "django": {"handlers": [], "level": "ERROR"},
        # runserver's line for each request, which has the whole address.
        "django.server": {"handlers": [], "level": "CRITICAL"},
        # Below this level they log a push subscription's address and a provider's tokens.
        **{
            name: {"level": "ERROR"}
            for name in ("oauthlib", "pywebpush", "requests_oauthlib", "urllib3")
        },
    },
}
