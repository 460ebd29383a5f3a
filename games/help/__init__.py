"""Hints and odds for a game in play."""
