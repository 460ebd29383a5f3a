"""`application` is for a WSGI server. config.asgi reads bodies itself, and calls `django`."""

import gc
import os

from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

# First, since a module may read a setting as it loads.
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

from config.base import metrics
from config.ops.wsgi_app import with_bodies_read

django = get_wsgi_application()
application = with_bodies_read(django)
metrics.keep_flushing()

# Import every view now, so that the first player does not wait for it.
get_resolver().url_patterns  # noqa: B018
# What is loaded by now lasts, and a full collection through it would stall every request.
gc.freeze()
