from django.apps import AppConfig


class DailyConfig(AppConfig):
    name = "daily"

    def ready(self) -> None:
        from daily import receivers  # noqa: F401  (connects them)
        from daily.api import topics  # noqa: F401  (registers them)
        from daily.leagues import newcomers  # noqa: F401  (connects its receiver)
