"""Live races on one deal. An app above `games`; docs/races.md explains it."""
