"""What the code offers to programs besides HTTP, as short facts that can be compared."""

import argparse
import importlib
import inspect
import re
from importlib.util import find_spec
from pathlib import Path

from celery import current_app
from django.conf import settings
from django.core.management import get_commands, load_command_class
from django.db.models import Model
from django.dispatch import Signal

PROJECT = ("accounts", "config", "daily", "games", "solver")
PACKAGES = ("solver", "games.rules", "games.deals.files", "games.models", "config.base.live")
MODULES = (
    *("daily.boards", "daily.moderation", "daily.results", "daily.scheduling"),
    *("games.play.acting", "games.signals", "games.solving", "accounts.signals"),
    *("config.base.errors", "config.base.live.topics", "config.base.site_name"),
)
# Named by Compose, the installed command, released migrations and stored logins.
PATHS = (
    *("config.celery:app", "config.cli:main", "config.settings:DATABASES"),
    *("config.wsgi:application", "config.asgi:application"),
    *("accounts.lockout:LockoutBackend", "accounts.sessions:SessionStore"),
    *("accounts.models:NameKeyField", "accounts.models:Users", "accounts.names:validate_name"),
    *("daily.models:new_invite_code", "games.models.deals:new_deal_code"),
)


def surface():
    """What is offered, and what is demanded of a caller."""
    facts = sorted({*_commands(), *_settings(), *_tasks(), *_paths(), *_names()})
    return {
        "offers": [fact for fact in facts if " needs " not in fact],
        "demands": [fact for fact in facts if " needs " in fact],
    }


def breaks(old, new):
    lost = set(old["offers"]) - set(new["offers"])
    added = set(new["demands"]) - set(old["demands"])
    return lost | {demand for demand in added if demand.split(" needs ")[0] in old["offers"]}


def _commands():
    for name, app in get_commands().items():
        if app in PROJECT:
            yield from _flags(
                f"yukon {name}", load_command_class(app, name).create_parser("", name)
            )


def _flags(command, parser):
    """Read from the usage line, since argparse has no public list of a parser's arguments."""
    yield command
    parser.formatter_class = lambda prog: argparse.HelpFormatter(prog, width=10_000)
    usage = parser.format_usage()
    yield from (f"{command} {flag}" for flag in re.findall(r"--[\w-]+", usage))
    required = re.sub(r"\[[^]]*\]", "", usage.removeprefix(f"usage: {parser.prog}"))
    yield from (f"{command} needs {flag}" for flag in re.findall(r"--[\w-]+", required))
    for verbs in re.findall(r"\{([\w,]+)\} \.\.\.", usage):
        for verb in verbs.split(","):
            yield from _flags(f"{command} {verb}", _parser_of(parser, verb))


def _parser_of(parser, verb):
    """Asks for the verb's help, and catches the parser that would print it."""

    class FoundError(Exception):
        pass

    def catch(self, file=None):
        raise FoundError(self)

    original, argparse.ArgumentParser.print_help = argparse.ArgumentParser.print_help, catch
    try:
        parser.parse_args([verb, "--help"])
    except FoundError as found:
        return found.args[0]
    finally:
        argparse.ArgumentParser.print_help = original


def _settings():
    folder = Path(find_spec("config.settings").origin).parent
    source = " ".join(path.read_text() for path in folder.glob("*.py"))
    for name in re.findall(r'\(\s*"(YUKON_\w+|[A-Z]+_URL)"', source):
        yield f"variable {name}"
    yield from (f"setting {name}" for name in dir(settings) if name.startswith("YUKON_"))
    yield from (f"login backend {path}" for path in settings.AUTHENTICATION_BACKENDS)
    yield f"cookies {settings.SESSION_COOKIE_NAME} and {settings.CSRF_COOKIE_NAME}"


def _tasks():
    current_app.loader.import_default_modules()
    for name, task in current_app.tasks.items():
        if name.startswith(PROJECT):
            yield from _signature(f"task {name}", task.run)


def _paths():
    for path in PATHS:
        module, name = path.split(":")
        if (spec := find_spec(module)) and re.search(rf"\b{name}\b|import \*", _source(spec)):
            yield f"path {path}"


def _source(spec):
    """Read, not imported: an entry point starts threads."""
    return Path(spec.origin).read_text()


def _names():
    for package in PACKAGES:
        module = importlib.import_module(package)
        for name in module.__all__:
            yield from _describe(f"{package}.{name}", getattr(module, name))
    for path in MODULES:
        for name, value in vars(importlib.import_module(path)).items():
            is_own = getattr(value, "__module__", None) == path and callable(value)
            is_constant = name.isupper() and isinstance(value, int | tuple)
            if not name.startswith("_") and (is_own or is_constant or isinstance(value, Signal)):
                yield from _describe(f"{path}.{name}", value)


def _describe(name, value):
    yield name
    if inspect.isclass(value) and issubclass(value, Model):
        yield from (f"{name}.{field.name}" for field in value._meta.fields)
    elif inspect.isfunction(value):
        yield from _signature(name, value)
    elif inspect.isclass(value) and inspect.isfunction(vars(value).get("__init__")):
        yield from _signature(name, value.__init__)
    if inspect.isclass(value):
        for member, inner in vars(value).items():
            if inspect.isfunction(inner) and not member.startswith("_"):
                yield from _signature(f"{name}.{member}", inner)
            elif (not member.startswith("_") and not issubclass(value, Model)) or isinstance(
                inner, property
            ):
                yield f"{name}.{member}"


def _signature(name, function):
    yield name
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        yield f"{name} takes {parameter.name}"
        if parameter.kind is parameter.POSITIONAL_OR_KEYWORD:
            yield f"{name} takes {parameter.name} in place {place}"
        if isinstance(parameter.default, bool | int | float | str | None):
            yield f"{name} has {parameter.name}={parameter.default!r}"
        elif parameter.default is parameter.empty and not str(parameter).startswith("*"):
            yield f"{name} needs {parameter.name}"
