import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection


def race(calls):
    """Start the calls together, each on its own thread and connection, and return their results."""
    start = threading.Barrier(len(calls))

    def run(call):
        try:
            start.wait()
            return call()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))
