import errno
import http.client
import socket
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from config.ops.migrating import migrate_if_needed
from config.ops.serving import processes
from config.ops.serving.supervisor import Supervisor
from daily.boards import ensure_todays_boards
from daily.fair_boards import find_deals_for_today

ANY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def port_number(text: str) -> int:
    if not 1 <= int(text) <= 65535:
        raise ArgumentTypeError("must be from 1 to 65535")
    return int(text)


class Command(BaseCommand):
    help = "Migrates, makes today's boards, and runs the web server, the workers and the scheduler."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=port_number, default=8000)

    def handle(self, *args: Any, **options: Any) -> None:
        address, port = _free_address(options["host"], options["port"]), options["port"]
        migrate_if_needed()
        find_deals_for_today()
        ensure_todays_boards()
        connection.close()
        supervisor = Supervisor()
        try:
            supervisor.start("web server", processes.web(address, port))
            # The rest wait, so that on a small machine they do not slow the first page.
            local = ANY_ADDRESS.get(address, address)
            while not _answers(local, port):
                if not supervisor.watch():
                    return
            supervisor.start("hint worker", processes.worker("hints"))
            supervisor.start("bulk worker", processes.worker("bulk"))
            supervisor.start("scheduler", processes.scheduler())
            shown = f"[{local}]" if ":" in local else local
            self.stdout.write(f"Yukon is running at http://{shown}:{port}/ (Ctrl-C stops it)")
            self.stdout.flush()
            while supervisor.watch():
                pass
        finally:
            supervisor.stop()


def _free_address(host: str, port: int) -> str:
    """The host's address, if the port is free. granian would share a busy port in silence."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with socket.create_server((host, port), family=family) as probe:
            return str(probe.getsockname()[0])
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is busy. Stop what uses it, or choose another: serve --port N"
            ) from None
        raise CommandError(f"Cannot listen on {host}:{port}: {error.strerror}") from None


def _answers(address: str, port: int) -> bool:
    client = http.client.HTTPConnection(address, port, timeout=1)
    try:
        client.request("GET", "/livez", headers={"Host": "localhost"})
        return client.getresponse().status == 200
    except (OSError, http.client.HTTPException):
        return False
    finally:
        client.close()
