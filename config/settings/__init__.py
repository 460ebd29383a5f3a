"""Django's settings, read from the environment. docs/hosts/settings.md lists the variables."""

from config.settings.accounts import *
from config.settings.jobs import *
from config.settings.languages import *
from config.settings.mail import *
from config.settings.provider import *
from config.settings.site import *
from config.settings.storage import *
from config.settings.web import *
