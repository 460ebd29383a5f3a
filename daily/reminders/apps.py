from django.apps import AppConfig


class RemindersConfig(AppConfig):
    name = "daily.reminders"

    def ready(self) -> None:
        from daily.reminders import receivers  # noqa: F401  (connects them)
