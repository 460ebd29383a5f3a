"""Deals, and the games played on them."""
