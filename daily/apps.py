from django.apps import AppConfig


class DailyConfig(AppConfig):
    name = "daily"

    def ready(self) -> None:
        # Importing these registers their admin pages, tasks and signal receivers.
        import daily.boards.admin
        import daily.boards.entries
        import daily.boards.progress
        import daily.boards.tasks
        import daily.leagues.admin
        import daily.leagues.chat.tasks
        import daily.leagues.membership
        import daily.leagues.seasons.schedule
        import daily.moderation
        import daily.profiles.admin
        import daily.rankings.admin
        import daily.zones
