import gc
import os

from django.core.signals import request_started
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

from config.base.connections import drop_if_closed_by_server
from config.base.telemetry import metrics
from config.ops.serving.bodies import with_bodies_read
from config.ops.serving.replies import with_whole_replies

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
application = with_whole_replies(with_bodies_read(get_wsgi_application()))
metrics.keep_flushing()
request_started.connect(drop_if_closed_by_server)

# Import every view now, so that the first player does not wait for it.
get_resolver().url_patterns  # noqa: B018
# What is loaded by now lasts, and a full collection through it would stall every request.
gc.freeze()
