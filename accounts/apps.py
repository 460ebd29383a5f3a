from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        # This connects their receivers.
        from accounts import addresses, joining, lockout, players, streams  # noqa: F401
        from accounts.ways_in import confirming  # noqa: F401
