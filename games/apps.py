from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games import erasing  # noqa: F401  (connects its receiver)
        from games.play import ownership  # noqa: F401  (likewise)
        from games.reviews import asking  # noqa: F401  (likewise)
