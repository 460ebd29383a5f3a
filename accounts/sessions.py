"""Django's database sessions. Every request reads one, so that read is in plain SQL."""

from typing import Any

from django.contrib.sessions.backends import db
from django.db import connection
from django.utils import timezone

from config.base.rows import first_row

READ = "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s"


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        key = self.session_key or ""
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        row = first_row(READ, key if key.isalnum() else "", now)
        # Django's own way also forgets a key that has expired.
        return self.decode(row[0]) if row else super().load()
