"""Accounts, for administrators: who is staff, in which role, passwords and invitations."""

from accounts.admin import accounts, invitations  # noqa: F401  (registers their pages)
