from django.apps import AppConfig


class RemindersConfig(AppConfig):
    name = "daily.reminders"

    def ready(self) -> None:
        # Importing these registers their admin pages, tasks and signal receivers.
        import daily.reminders.tasks
