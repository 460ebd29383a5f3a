from django.contrib.admin.apps import AdminConfig
from django.db.models.signals import post_migrate


class YukonAdminConfig(AdminConfig):
    default_site = "config.site.admin.site.YukonAdminSite"

    def ready(self) -> None:
        super().ready()
        from allauth.account.models import EmailAddress
        from django.contrib import admin

        from config.site.admin import groups, log, roles  # noqa: F401  (registers their pages)

        # Players look after their own addresses.
        admin.site.unregister(EmailAddress)
        post_migrate.connect(roles.create_groups, sender=self)
