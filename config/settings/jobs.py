"""Celery: the broker, the two queues and the schedule."""

import ssl
from typing import Any

from celery.schedules import crontab

from config.settings.site import TIME_ZONE
from config.settings.storage import REDIS_TIMEOUT_SECONDS, REDIS_URL

CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any]
if REDIS_URL:
    CELERY_BROKER_URL = REDIS_URL
    if REDIS_URL.lower().startswith("rediss:"):
        # kombu checks no certificate unless told to. Options in the URL replace these.
        CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        # With it, a worker that holds a message when Redis fails crashes in kombu 5.7's clean-up.
        # Sweeps already make up for lost messages.
        "ack_emulation": False,
        # Without these a hung Redis blocks the request that queues a task.
        "max_retries": 0,
        "socket_timeout": REDIS_TIMEOUT_SECONDS,
        "socket_connect_timeout": REDIS_TIMEOUT_SECONDS,
    }
else:
    CELERY_BROKER_URL = "filesystem://localhost"
    CELERY_BROKER_TRANSPORT = "config.base.file_queue:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.05}

CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_TIME_LIMIT = 600
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False

# A player waits for a hint, so hints have a queue that bulk work cannot block.
CELERY_TASK_DEFAULT_QUEUE = "bulk"
CELERY_TASK_ROUTES = {
    "games.help.tasks.search_hint": {"queue": "hints"},
    "games.help.tasks.estimate_odds": {"queue": "hints"},
}

CELERY_TIMEZONE = TIME_ZONE
CELERY_BEAT_SCHEDULER = "config.celery:Scheduler"
CELERY_BEAT_SCHEDULE = {
    "past boards of a new site": {"task": "daily.boards.tasks.make_past_boards", "schedule": 3600},
    "boards at midnight": {"task": "daily.boards.tasks.make_boards", "schedule": crontab("0", "0")},
    "boards after a missed night": {"task": "daily.boards.tasks.make_boards", "schedule": 300},
    "pools": {"task": "games.deals.pool.fill_pools", "schedule": 60},
    "fair deals": {"task": "games.deals.pool.find_fair_deals", "schedule": 60},
    "unfinished work": {"task": "games.tasks.resume_unfinished_work", "schedule": 60},
    "old games and hints": {"task": "games.tasks.prune", "schedule": 3600},
    "reminders": {"task": "daily.reminders.tasks.sweep_reminders", "schedule": 60},
    "seasons": {"task": "daily.leagues.seasons.schedule.advance_seasons", "schedule": 60},
    "chat posts": {"task": "daily.leagues.chat.tasks.post_results", "schedule": 60},
    "abandoned races": {"task": "games.races.tasks.prune", "schedule": 600},
    "waiting mail": {"task": "accounts.mail.sweep_mail", "schedule": 30},
    "closed reports": {"task": "config.site.reports.tasks.prune_reports", "schedule": 3600},
    "expired logins": {"task": "accounts.tasks.prune_logins", "schedule": 3600},
    "query plans": {"task": "config.ops.database.analyse_database", "schedule": 3600},
}
