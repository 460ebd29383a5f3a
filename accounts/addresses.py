"""Which of a user's email addresses can be trusted."""

from typing import Any

from allauth.account.models import EmailAddress
from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.models import User


def verified_address(user: User) -> EmailAddress | None:
    address: EmailAddress | None = EmailAddress.objects.get_verified(user)
    return address


@receiver(post_save, sender=User)
def trust_administrators_address(instance: User, created: bool, raw: bool, **_: Any) -> None:
    """Only the host can make a new user an administrator, so their address counts as verified."""
    if created and not raw and instance.is_superuser and instance.email:
        email = instance.email.lower()
        is_free = not EmailAddress.objects.filter(email=email, verified=True).exists()
        EmailAddress.objects.create(user=instance, email=email, primary=True, verified=is_free)
