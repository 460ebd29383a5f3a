"""Accounts, for administrators: who is staff, in which role, and passwords."""

from accounts.admin import accounts  # noqa: F401  (registers its pages)
