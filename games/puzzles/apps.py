from django.apps import AppConfig


class PuzzlesConfig(AppConfig):
    name = "games.puzzles"

    def ready(self) -> None:
        # Importing these registers their signal receivers.
        import games.puzzles.answers
        import games.puzzles.blunders
        import games.puzzles.tasks
