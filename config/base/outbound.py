"""Rules for sending a request to an address that a player gave."""

import math
import re
import time
from collections.abc import Iterable
from fnmatch import fnmatchcase

from django.utils.http import parse_http_date_safe

# So narrow that no two URL parsers could disagree about the host.
ADDRESS = re.compile(r"https://(?P<host>[a-z0-9.-]+(?::[0-9]{1,5})?)/[\w.~%:/?=&+-]*", re.ASCII)
BUSY = (429, 503)
LEAST_WAIT_SECONDS = 30


def is_on(address: str, hosts: Iterable[str]) -> bool:
    """Whether it is an https address on one of the hosts, which may have a `*` or a port."""
    found = ADDRESS.fullmatch(address)
    return found is not None and any(fnmatchcase(found["host"], host) for host in hosts)


def seconds_to_wait(retry_after: str) -> int:
    """The Retry-After header holds a number of seconds or a date."""
    if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", retry_after.strip()):
        seconds = math.ceil(float(retry_after))
    else:
        seconds = (parse_http_date_safe(retry_after.strip()) or 0) - int(time.time())
    return max(seconds, LEAST_WAIT_SECONDS)
