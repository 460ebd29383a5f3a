"""Calls players back, by Web Push or mail, once they have asked for it."""
