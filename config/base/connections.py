"""Notices, before a request uses it, a connection that PostgreSQL has closed."""

import select
from typing import Any

from django.db import connection


def drop_if_closed_by_server(**_: Any) -> None:
    """An idle connection has something to read only if the server has said goodbye.

    Django's CONN_HEALTH_CHECKS does this with a query, which every request would wait for.
    """
    link = connection.connection if connection.vendor == "postgresql" else None
    if link is None or connection.in_atomic_block:
        return
    if not link.closed:
        poller = select.poll()
        poller.register(link.fileno(), select.POLLIN)
        if not poller.poll(0):
            return
    connection.close()
