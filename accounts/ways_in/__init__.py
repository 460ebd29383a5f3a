"""Passwords, passkeys and the provider: the ways into an account. See docs/accounts.md."""
