"""Starts and changes games. Nothing else writes to one."""
