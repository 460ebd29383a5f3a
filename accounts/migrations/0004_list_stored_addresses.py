"""createsuperuser stored an address on the user alone, where the account page does not look."""

from typing import Any

from django.db import migrations


def list_addresses(apps: Any, schema_editor: Any) -> None:
    addresses = apps.get_model("account", "EmailAddress").objects
    # An address given at sign-up is primary, and its owner must still verify it.
    listed = addresses.filter(primary=True).values("user")
    users = apps.get_model("accounts", "User").objects.exclude(email="").exclude(pk__in=listed)
    for user in users.order_by("pk"):
        email = user.email.lower()
        address, _ = addresses.get_or_create(user=user, email=email)
        address.primary = True
        if user.is_superuser and not addresses.filter(email=email, verified=True).exists():
            address.verified = True
        address.save()


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_mail")]

    operations = [migrations.RunPython(list_addresses, migrations.RunPython.noop)]
