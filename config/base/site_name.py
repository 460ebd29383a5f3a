"""The site's name, for the apps that lie below the one that stores it."""

from django.conf import settings
from django.utils.module_loading import import_string


def site_name() -> str:
    return str(import_string(settings.SITE_IDENTITY)())
