"""Logging in by password, passkey or provider. See docs/hosts/settings.md."""
