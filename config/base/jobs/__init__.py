"""Queueing work, and the workers' signs of life."""
