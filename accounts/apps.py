from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        # Importing these registers their admin pages, tasks and signal receivers.
        import accounts.addresses
        import accounts.guests
        import accounts.invitations.admin
        import accounts.invitations.signup
        import accounts.lockout
        import accounts.login.methods
        import accounts.mail
        import accounts.players
        import accounts.sessions
