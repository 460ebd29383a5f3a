"""What `yukon serve` and Compose run."""

import resource
import sys

from config import wsgi
from config.ops.asgi_app import BufferingASGIApp

MAX_OPEN_FILES = 65_536

# Each connection is an open file, and a shell's usual limit is 1,024.
_soft, _hard = resource.getrlimit(resource.RLIMIT_NOFILE)
_wanted = MAX_OPEN_FILES if _hard == resource.RLIM_INFINITY else min(MAX_OPEN_FILES, _hard)
resource.setrlimit(resource.RLIMIT_NOFILE, (max(_soft, _wanted), _hard))
# A move gives up the interpreter at each query, and a busy thread may keep it this long each time.
sys.setswitchinterval(0.001)

application = BufferingASGIApp(wsgi.django)
