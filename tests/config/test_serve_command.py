import socket

import pytest
from django.core.management import CommandError, call_command

from config.management.commands import serve
from tests.support.servers import free_port


def test_a_second_serve_is_refused_while_the_first_is_still_starting(monkeypatch):
    port = free_port()

    def start_another():
        monkeypatch.setattr(serve, "migrate_if_needed", lambda: pytest.fail("Both started."))
        call_command("serve", port=port)

    monkeypatch.setattr(serve, "migrate_if_needed", start_another)
    with pytest.raises(CommandError, match=f"Port {port} is busy"):
        call_command("serve", port=port)
    with serve.reserve_port("localhost", port) as address:
        assert address == "127.0.0.1"


def test_a_port_that_another_program_would_share_is_refused():
    with (
        socket.create_server(("127.0.0.1", 0), reuse_port=True) as other,
        pytest.raises(CommandError, match="is busy"),
        serve.reserve_port(*other.getsockname()),
    ):
        pass
