import errno
import http.client
import socket
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from config.ops.database import migrate_if_needed
from config.ops.supervisor import Supervisor, run_scheduler, run_web, run_worker
from daily.boards.store import ensure_todays_boards
from daily.boards.tasks import find_deals_for_today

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
        with reserve_port(options["host"], options["port"]) as address:
            self.serve(address, options["port"])

    def serve(self, address: str, port: int) -> None:
        migrate_if_needed()
        find_deals_for_today()
        ensure_todays_boards()
        supervisor = Supervisor()
        try:
            supervisor.start("granian", partial(run_web, address, port))
            # The rest wait, so that on a small machine they do not slow the first page.
            local = ANY_ADDRESS.get(address, address)
            while not _answers(local, port):
                if not supervisor.watch():
                    return
            supervisor.start("celery hints", partial(run_worker, "hints"))
            supervisor.start("celery bulk", partial(run_worker, "bulk"))
            supervisor.start("celery beat", run_scheduler)
            shown = f"[{local}]" if ":" in local else local
            self.stdout.write(f"Yukon is running at http://{shown}:{port}/ (Ctrl-C stops it)")
            self.stdout.flush()
            while supervisor.watch():
                pass
        finally:
            supervisor.stop()


@contextmanager
def reserve_port(host: str, port: int) -> Iterator[str]:
    """Yields the host's address. granian would share a busy port in silence.

    It binds the port itself, seconds from now and again after a crash. So the lock against a
    second `serve` is the UDP port of the same number, which is never read.
    """
    is_ipv6 = ":" in host
    family = socket.AF_INET6 if is_ipv6 else socket.AF_INET
    with ExitStack() as stack:
        try:
            lock = stack.enter_context(socket.socket(family, socket.SOCK_DGRAM))
            lock.bind((host, port))
            socket.create_server((host, port), family=family, dualstack_ipv6=is_ipv6).close()
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise CommandError(
                    f"Port {port} is busy. Stop what uses it, or choose another: serve --port N"
                ) from None
            raise CommandError(f"Cannot listen on {host}:{port}: {error.strerror}") from None
        yield str(lock.getsockname()[0])


def _answers(address: str, port: int) -> bool:
    client = http.client.HTTPConnection(address, port, timeout=1)
    try:
        client.request("GET", "/livez", headers={"Host": "localhost"})
        return client.getresponse().status == 200
    except (OSError, http.client.HTTPException):
        return False
    finally:
        client.close()
