from django.conf import settings
from django.db import models
from django.utils import timezone

from config.base.text import isolate


class LogRow(models.Model):
    """Who did what, and why. Django's own log would lose an author's rows with their account."""

    at = models.DateTimeField(default=timezone.now)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    author_name = models.TextField()
    kind = models.CharField(max_length=200, help_text="The subject's model, as `daily.board`.")
    subject_id = models.CharField(max_length=200)
    subject_name = models.TextField()
    text = models.TextField()
    is_own = models.BooleanField(default=False, help_text="It touched the author's own play.")
    is_deletion = models.BooleanField(default=False)

    class Meta:
        # Reading it takes admin.view_logentry, which sites have already given to their groups.
        default_permissions = ()
        indexes = [models.Index(fields=["kind", "subject_id"], name="log_subject")]
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{isolate(self.author_name)}: {self.text}"

    @property
    def who(self) -> str:
        name = isolate(self.author_name)
        return name if self.author_id else f"{name} (account deleted)"


class SentForm(models.Model):
    """A form that is being carried out, or has been."""

    key = models.CharField(max_length=32, primary_key=True)
    at = models.DateTimeField(default=timezone.now)
    next_url = models.TextField(blank=True, help_text="Set once it is done.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.key
