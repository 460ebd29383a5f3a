from django.contrib.admin.apps import AdminConfig
from django.db.models.signals import post_migrate


class YukonAdminConfig(AdminConfig):
    default_site = "config.site.admin.site.YukonAdminSite"

    def ready(self) -> None:
        super().ready()
        from allauth.account.models import EmailAddress
        from allauth.mfa.models import Authenticator
        from allauth.socialaccount.models import SocialAccount, SocialApp, SocialToken
        from django.contrib import admin

        from config.site.admin import log, roles

        # Players manage their own addresses and login methods, and the provider is a setting.
        admin.site.unregister([EmailAddress, Authenticator, SocialAccount, SocialApp, SocialToken])
        post_migrate.connect(roles.create_groups, sender=self)
