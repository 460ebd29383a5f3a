from django.db import InterfaceError, OperationalError, models
from django.utils import timezone
from django.utils.translation import gettext_lazy

DEFAULT_NAME = "Yukon"
DEFAULT_WELCOME = gettext_lazy("Yukon solitaire with one board a day, the same for everyone.")
NAME_LENGTH = 40
WELCOME_LENGTH = 140
CONTACT_LENGTH = 200
ANNOUNCEMENT_LENGTH = 280


class Identity(models.Model):
    """One row at most. Until staff save it, the defaults serve."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    name = models.CharField(max_length=NAME_LENGTH, default=DEFAULT_NAME)
    welcome = models.CharField(max_length=WELCOME_LENGTH, blank=True)
    contact = models.CharField(max_length=CONTACT_LENGTH, blank=True, help_text="Email or URL.")
    links = models.JSONField(default=list, blank=True, help_text="Each has a label and a url.")
    # In the database, so that every replica and every backup has it.
    logo = models.TextField(blank=True, help_text="A square PNG, in base64.")
    logo_digest = models.CharField(max_length=16, blank=True)
    announcement = models.CharField(max_length=ANNOUNCEMENT_LENGTH, blank=True)
    announced_until = models.DateField(null=True, blank=True, help_text="Its last day.")
    privacy = models.TextField(blank=True, help_text="Markdown.")
    lists_stored_data = models.BooleanField(default=True, help_text="On the privacy page.")
    terms = models.TextField(blank=True, help_text="Markdown.")

    class Meta:
        default_permissions = ("view", "change")
        verbose_name = "site"

    def __str__(self) -> str:
        return self.name

    @property
    def description(self) -> str:
        return self.welcome or str(DEFAULT_WELCOME)

    @property
    def contact_url(self) -> str:
        is_email = self.contact and "://" not in self.contact
        return f"mailto:{self.contact}" if is_email else self.contact

    @property
    def is_announcing(self) -> bool:
        return self.announced_until is not None and timezone.localdate() <= self.announced_until


def current() -> Identity:
    return Identity.objects.defer("logo").first() or Identity()


def current_or_default() -> Identity:
    """For the app's page, which must open while the database is down: it keeps players' moves."""
    try:
        return current()
    except (OperationalError, InterfaceError):
        return Identity()
