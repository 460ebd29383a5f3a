from typing import Any

from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations


def find_makers_of_invitations(apps: Any, schema_editor: Any) -> None:
    """Only the log knows who made each. It has no author once that account is deleted."""
    log = apps.get_model("staff", "LogRow").objects.filter(
        kind="accounts.invitation", text__startswith="Made"
    )
    for invitation in apps.get_model("accounts", "Invitation").objects.all():
        if made := log.filter(subject_id=str(invitation.pk)).order_by("pk").last():
            invitation.made_by_id = made.author_id
            invitation.is_revoked |= made.author_id is None
            invitation.save()


def forget_provider_tokens(apps: Any, schema_editor: Any) -> None:
    """A sign-up through the provider that was never finished left them in its session."""
    store = SessionStore()
    sessions = apps.get_model("sessions", "Session").objects
    for key, encoded in sessions.values_list("pk", "session_data").iterator():
        data = store.decode(encoded)
        if signup := data.get("socialaccount_sociallogin"):
            signup.pop("token", None)
            signup.get("state", {}).pop("id_token", None)
            sessions.filter(pk=key).update(session_data=store.encode(data))


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0008_invitation_made_by"),
        ("sessions", "0001_initial"),
        ("staff", "0001_initial"),
    ]

    operations = [
        migrations.RunPython(find_makers_of_invitations, migrations.RunPython.noop),
        migrations.RunPython(forget_provider_tokens, migrations.RunPython.noop),
    ]
