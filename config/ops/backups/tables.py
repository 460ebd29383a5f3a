"""A backup is gzipped JSON lines:

    {"yukon_backup": 1, "migrations": [[app, name], ...], "last_ids": {table: id, ...}}
    {"table": name, "columns": [...]}     then a list of values for each row; and so on
    {"rows": total}

Tables are described as the listed migrations left them, not by today's models, so a later
release can rebuild them as they were and migrate from there. Up to 2.0.0 there
was no "last_ids".
"""

from collections.abc import Iterable
from typing import Any

from django.db import connection, models
from django.db.migrations.loader import MigrationLoader

FORMAT = 1

MigrationName = tuple[str, str]


def models_after(migrations: Iterable[MigrationName]) -> dict[str, type[models.Model]]:
    """The models that those migrations make, by table."""
    state = MigrationLoader(connection).project_state(list(migrations))
    found = state.apps.get_models(include_auto_created=True)
    stored = (model for model in found if model._meta.managed and not model._meta.proxy)
    return {model._meta.db_table: model for model in stored}


def columns_of(model: type[models.Model]) -> dict[str, "models.Field[Any, Any]"]:
    fields = model._meta.concrete_fields
    return {str(field.column): field for field in fields if not field.generated}
