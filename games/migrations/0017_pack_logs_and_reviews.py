"""Each batch commits by itself, and a run that was cut short goes on from where it stopped."""

from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db import migrations, transaction
from django.db.migrations.state import StateApps

from games.log import Logged, pack
from games.rules.actions import parse_action

ROWS_AT_ONCE = 500
ACTIONS_AT_ONCE = 20_000
ACTIONS_A_PART = 200


def pack_logs(apps: StateApps, schema_editor: object) -> None:
    parts = apps.get_model("games", "LogPart")
    logged = apps.get_model("games", "LoggedAction").objects.order_by("game_id", "number")
    games = apps.get_model("games", "Game").objects.filter(version__gt=0).order_by("pk")
    parse = cache(parse_action)
    done = parts.objects.order_by("game_id").values_list("game_id", flat=True).last()
    while ids := _next_batch(games.filter(pk__gt=done) if done else games):
        rows = logged.filter(game_id__gte=ids[0], game_id__lte=ids[-1])
        rows = rows.values_list("game_id", "number", "text", "at_ms")
        batch = []
        for game_id, group in groupby(rows, itemgetter(0)):
            log = [Logged(parse(text), at_ms, at_ms) for _, _, text, at_ms in group]
            for start in range(0, len(log), ACTIONS_A_PART):
                part = log[start : start + ACTIONS_A_PART]
                stop = start + len(part)
                batch.append(parts(game_id=game_id, start=start, stop=stop, packed=pack(part)))
        with transaction.atomic():
            parts.objects.bulk_create(batch)
        done = ids[-1]


def _next_batch(games: Any) -> list[Any]:
    ids, actions = [], 0
    for pk, version in games.values_list("pk", "version")[:ROWS_AT_ONCE]:
        ids.append(pk)
        actions += version
        if actions >= ACTIONS_AT_ONCE:
            break
    return ids


def compress_findings(apps: StateApps, schema_editor: object) -> None:
    reviews = apps.get_model("games", "Review").objects
    rest = waiting = reviews.filter(plain_findings__isnull=False).order_by("pk")
    while batch := list(rest.values_list("pk", "plain_findings")[:ROWS_AT_ONCE]):
        with transaction.atomic():
            for pk, findings in batch:
                reviews.filter(pk=pk).update(findings=findings, plain_findings=None)
        rest = waiting.filter(pk__gt=batch[-1][0])


class Migration(migrations.Migration):
    atomic = False
    dependencies = [("games", "0016_packed_tables")]

    operations = [migrations.RunPython(pack_logs), migrations.RunPython(compress_findings)]
