import os
from unittest.mock import Mock

import pytest
from celery import current_app

from config.base import file_queue
from tests.support.racing import race
from tests.support.servers import wait_until


@pytest.mark.slow
def test_a_burst_reaches_rival_readers_whole_and_once():
    received = []

    def write():
        with current_app.connection_for_write() as broker, broker.SimpleQueue("burst") as queue:
            for number in range(300):
                queue.put({"number": number, "padding": "x" * 20_000})

    def read():
        def take_what_is_there():
            while message := broker.default_channel.basic_get("burst", no_ack=True):
                received.append(message.decode()["number"])
            return len(received) >= 300

        with current_app.connection_for_read() as broker:
            wait_until(take_what_is_there, "every message")

    race([write, read, read])
    assert sorted(received) == list(range(300))


def test_a_deep_queue_is_listed_once_and_read_in_order(monkeypatch):
    with current_app.connection_for_write() as broker, broker.SimpleQueue("deep") as queue:
        for number in range(200):
            queue.put(number)
        monkeypatch.setattr(file_queue.os, "scandir", listing := Mock(wraps=os.scandir))
        received = [queue.get_nowait().payload for _ in range(200)]
        assert (received, listing.call_count) == (list(range(200)), 1)
