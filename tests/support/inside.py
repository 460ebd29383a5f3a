"""The other end of `Site.call`."""

import json
import os
import sys

import django
from django.utils.module_loading import import_string

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    print(json.dumps(import_string(sys.argv[1])(*json.load(sys.stdin)), default=str))
