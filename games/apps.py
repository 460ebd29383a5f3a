from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        # Importing these registers their admin pages, tasks and signal receivers.
        import games.deals.admin
        import games.deals.batches
        import games.deals.pool
        import games.help.tasks
        import games.offline.tasks
        import games.play.actions
        import games.play.admin
        import games.play.tasks
        import games.reviews.tasks
