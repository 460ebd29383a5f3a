"""Logging in by password, passkey or provider. See docs/accounts.md."""
