from django.apps import AppConfig


class StaffConfig(AppConfig):
    name = "config.base.admin"
    label = "staff"
