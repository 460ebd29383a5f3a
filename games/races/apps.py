from django.apps import AppConfig


class RacesConfig(AppConfig):
    name = "games.races"

    def ready(self) -> None:
        # Importing these registers their signal receivers.
        import games.races.results
        import games.races.seats
