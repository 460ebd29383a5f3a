"""Deals that devices keep, and the games played on them without a network."""
