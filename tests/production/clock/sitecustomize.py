"""Loaded by Python into every process of a test site, to keep its clock where a file says."""

import os
import threading
import time
from pathlib import Path

import time_machine

OFFSET_FILE = Path(os.environ["CLOCK_OFFSET_FILE"])


def follow_file():
    global offset
    while True:
        time.sleep(0.05)
        if (wanted := float(OFFSET_FILE.read_text())) != offset:
            traveller.shift(wanted - offset)
            offset = wanted


def start_following():
    threading.Thread(target=follow_file, daemon=True).start()


offset = float(OFFSET_FILE.read_text())
traveller = time_machine.travel(time.time() + offset).start()
time.time()  # The traveller's clock runs from its first reading.
start_following()
os.register_at_fork(after_in_child=start_following)
