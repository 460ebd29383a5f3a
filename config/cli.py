"""The `yukon` command."""

import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line

from config.base.release import RELEASE
from config.ops.database import migrate_if_needed

# What a newcomer may run before the site's first start.
NEED_TABLES = {"changepassword", "createsuperuser", "deals", "puzzles"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    arguments = sys.argv[1:]
    if arguments in (["--version"], ["version"]):
        print(f"Yukon {RELEASE}")
        return
    try:
        # Left to Django, a bad setting would be reported as an unknown command.
        django.setup()
        if NEED_TABLES.intersection(arguments[:1]) and not {"-h", "--help"} & set(arguments):
            migrate_if_needed()
    except (ImproperlyConfigured, CommandError) as error:
        sys.exit(f"yukon: {error}")
    try:
        execute_from_command_line(["yukon", *arguments])
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
