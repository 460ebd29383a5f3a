from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        # The first makes the app that tasks are sent through, and the second has a task.
        import config.celery
        import config.ops.database
