"""Leaderboards, standings and the calendar on a large PostgreSQL database."""
