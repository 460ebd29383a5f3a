from typing import Any

from django.core.management.commands import migrate

from config.ops.id_counters import last_ids, logged_ids, skip_ids


class Command(migrate.Command):
    """Django's own, after which no deleted row's id is given out again."""

    def handle(self, *args: Any, **options: Any) -> None:
        before = last_ids()
        super().handle(*args, **options)
        skip_ids(before)
        # For counters that were lost earlier, as by a backup from 2.0.0 or before.
        skip_ids(logged_ids())
