"""Django's database sessions, read without rebuilding the query on every request."""

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from config.base.prepared import Prepared


@Prepared
def _sessions(key: str) -> QuerySet[Session]:
    return Session.objects.filter(pk=key)


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        key = self.session_key or ""
        session = _sessions.first(key) if key.isalnum() else None
        if session and session.expire_date > timezone.now():
            return session
        self._session_key = None
        return None
