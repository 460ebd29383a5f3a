"""A real OpenID Connect provider on loopback, which takes anyone's word for who they are."""

import os
from contextlib import contextmanager

# Its library otherwise insists on TLS.
os.environ["AUTHLIB_INSECURE_TRANSPORT"] = "1"


@contextmanager
def running_provider():
    """Gives the issuer's URL."""
    # Slow to import, and most runs of the tests have no use for it.
    from oidc_provider_mock import run_server_in_thread

    with run_server_in_thread() as server:
        yield f"http://localhost:{server.server_port}"
