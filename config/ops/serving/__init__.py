"""Runs the whole site as one command."""
