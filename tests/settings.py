"""The real settings, in a scratch folder. Only DATABASE_URL is taken from the caller."""

import atexit
import os
import shutil
import tempfile

for name in list(os.environ):
    if name.startswith(("YUKON_", "REDIS_URL", "EMAIL_URL")) and name != "YUKON_APP_DIR":
        del os.environ[name]
os.environ["YUKON_DATA_DIR"] = tempfile.mkdtemp(prefix="yukon-tests-")
atexit.register(shutil.rmtree, os.environ["YUKON_DATA_DIR"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASES, INSTALLED_APPS, YUKON_DATA_DIR  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Spares each test client a scan of every static file.
WHITENOISE_AUTOREFRESH = True
# As on a site with a provider, so that a test can name one.
INSTALLED_APPS += ["allauth.socialaccount.providers.openid_connect"]
# Each message then reaches `mailoutbox` at once, with no worker.
YUKON_PRINTS_MAIL = True
YUKON_POOL_SIZE = 1
YUKON_FAIR_SHARE = 0
YUKON_PREPARED_ODDS = 0
YUKON_PAST_DAYS = 0

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, not memory, so that racing threads meet the real locks.
    DATABASES["default"]["TEST"] = {"NAME": str(YUKON_DATA_DIR / "test.sqlite3")}
