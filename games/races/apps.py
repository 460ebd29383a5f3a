from django.apps import AppConfig


class RacesConfig(AppConfig):
    name = "games.races"

    def ready(self) -> None:
        from config.base.live import topics
        from games.races import receivers  # noqa: F401  (connects them)
        from games.races.events import moments_ahead
        from games.races.finding import check_topic

        topics.register("race", check_topic, pace_seconds=0.1, moments=moments_ahead)
