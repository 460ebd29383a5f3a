"""Plays real games over HTTP against a site that it starts on loopback."""
