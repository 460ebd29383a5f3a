from django.apps import AppConfig


class RemindersConfig(AppConfig):
    name = "daily.reminders"

    def ready(self) -> None:
        # Importing this registers its tasks and signal receivers.
        import daily.reminders.tasks
