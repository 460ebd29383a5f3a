"""Loaded by Python into every process that a test starts."""

import gc
import os
import threading
import time
from pathlib import Path


def follow_clock(offset_file):
    """Keep this process's clock as many seconds ahead as the file says."""
    import time_machine

    def follow_file():
        nonlocal offset
        while True:
            time.sleep(0.05)
            if (wanted := float(offset_file.read_text())) != offset:
                traveller.shift(wanted - offset)
                offset = wanted

    def start_following():
        threading.Thread(target=follow_file, daemon=True).start()

    offset = float(offset_file.read_text())
    traveller = time_machine.travel(time.time() + offset).start()
    time.time()  # The traveller's clock runs from its first reading.
    start_following()
    os.register_at_fork(after_in_child=start_following)


# With the default threshold, a third of Django's start goes on looking for garbage.
gc.set_threshold(50_000)
if "CLOCK_OFFSET_FILE" in os.environ:
    follow_clock(Path(os.environ["CLOCK_OFFSET_FILE"]))
