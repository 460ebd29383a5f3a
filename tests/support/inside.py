"""The other end of `Site.call`: answers each line of standard input with one line."""

import json
import os
import sys
import traceback

import django
from django.db import connections
from django.utils.module_loading import import_string


def answer(function: str, arguments: list[object]) -> str:
    try:
        return json.dumps({"value": import_string(function)(*arguments)}, default=str)
    except Exception:
        return json.dumps({"error": traceback.format_exc()})
    finally:
        # The test may restart the database before its next call.
        connections.close_all()


if __name__ == "__main__":
    answers, sys.stdout = sys.stdout, sys.stderr
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    django.setup()
    for line in sys.stdin:
        print(answer(*json.loads(line)), file=answers, flush=True)
