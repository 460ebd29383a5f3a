"""A real site's settings, but for its password hashes, which take a third of a second each."""

from config.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
